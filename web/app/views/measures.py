"""Help in choosing a measure: advice, a comparison, the effect of N, and the metric check."""

from mfpy.core.markup import Content, tag
from mfpy.export.sheet import shown
from mfpy.measures import advice, rank_correlation
from mfpy.study import sheets, wording
from web.app.page import Page, View
from web.app.sidebar import measure_menu
from web.app.widgets import controls, labelled, note, panel, section


def outline(page: Page) -> Content:
    analysis = page.analysis
    lead = "In a metric, distinct cases are apart, and no detour is shorter than the direct way."
    metric = section("Is it a metric?", lead, panel("metric"))
    if not analysis.has_items:
        return metric
    second = controls(labelled("Compare with", measure_menu("second_measure", analysis.second_measure)))
    lead = "Each dot is a pair of cases. If the dots follow one curve, the two measures tell the same story."
    growth = "A larger N gives the frequency part less influence. Lines that stay high mean that N hardly matters."
    return [
        section("Which measure?", "What follows from your data. Change it under Other measures.", panel("advice")),
        section("Does the choice matter?", lead, second, panel("two-measures")),
        section("Does N matter?", growth, panel("growing-n")) if analysis.uses_mf else None,
        metric,
    ]


def two_measures(page: Page) -> Content:
    agreement = rank_correlation(page.analysis.proximity, page.analysis.second_proximity)
    pairs = f"{'a sample of ' if agreement.sampled else ''}{agreement.pairs:,} pairs"
    text = f"The rank correlation is {shown(agreement.rho)}, over {pairs}. At 1, both put the pairs in the same order."
    if agreement.rho is None:
        text = "The rank correlation is undefined, because a measure gives every pair the same value."
    second = page.analysis.second_proximity
    assumed = note(f"{second.name}: ", " ".join(map(str, second.notices))) if second.notices else None
    return [tag("p", text, class_="verdict"), assumed, page.figure("two-measures")]


def growing_n(page: Page) -> Content:
    table = tag("div", page.sheet("growing-n", sheets.growing_n(page.analysis)))
    return tag("div", page.figure("growing-n"), table, class_="side-by-side")


def metric(page: Page) -> Content:
    verdict, *reasons = wording.metric_check(page.analysis)
    return [tag("p", verdict, class_="verdict"), tag("ul", (tag("li", reason) for reason in reasons))]


VIEW = View(
    "Measures",
    outline,
    {
        "advice": lambda page: tag("ul", (tag("li", line) for line in advice(page.analysis.table))),
        "two-measures": two_measures,
        "growing-n": growing_n,
        "metric": metric,
    },
)
