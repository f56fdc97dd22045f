"""Help in choosing a measure: advice, a comparison, the effect of N, and the metric check."""

from mfpy.core.markup import Content, tag
from mfpy.core.table import Table
from mfpy.measures import advice
from mfpy.study.sections.measures import Measures
from web.app.page import Page, View
from web.app.sidebar import measure_menu
from web.app.widgets import controls, labelled, note, panel, section


def outline(page: Page) -> Content:
    analysis = page.analysis
    lead = f"In a metric, distinct {analysis.noun}s are apart, and no detour is shorter than the direct way."
    metric = section("Is it a metric?", lead, panel("metric"))
    if not analysis.has_items:
        return metric
    second = controls(labelled("Compare with", measure_menu("second_measure", Measures(analysis).second_measure)))
    return [
        section("Which measure?", "What follows from your data. Change it under Other measures.", panel("advice")),
        section("Does the choice matter?", page.caption("two-measures"), second, panel("two-measures")),
        section("Does N matter?", page.caption("growing-n"), panel("growing-n")) if analysis.uses_mf else None,
        metric,
    ]


def which_measure(page: Page) -> Content:
    table = page.analysis.prepared
    assert isinstance(table, Table)
    return tag("ul", (tag("li", line) for line in advice(table)))


def two_measures(page: Page) -> Content:
    measures = Measures(page.analysis)
    notices = [str(page.analysis.allowed(notice)) for notice in measures.second.notices]
    assumed = note(f"{measures.second.name}: ", " ".join(notices)) if notices else None
    return [tag("p", measures.agreement(), class_="verdict"), assumed, page.figure("two-measures")]


def growing_n(page: Page) -> Content:
    table = tag("div", page.sheet("growing-n"))
    return tag("div", page.figure("growing-n"), table, class_="side-by-side")


def metric(page: Page) -> Content:
    verdict, *reasons = Measures(page.analysis).metric_check()
    return [tag("p", verdict, class_="verdict"), tag("ul", (tag("li", reason) for reason in reasons))]


VIEW = View(
    "Measures",
    outline,
    {
        "advice": which_measure,
        "two-measures": two_measures,
        "growing-n": growing_n,
        "metric": metric,
    },
)
