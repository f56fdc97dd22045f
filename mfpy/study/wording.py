"""An analysis in words: the methods paragraph, and the sentences that go with its results."""

from mfpy import scaling
from mfpy.clustering import LINKAGES
from mfpy.core.errors import counted
from mfpy.export.sheet import shown
from mfpy.measures import MEASURES
from mfpy.study.analysis import Analysis
from mfpy.version import SOFTWARE

_TREE_METHODS = {
    "best": "a search for the least squared error",
    "addtree": "ADDTREE (Sattath & Tversky, 1977)",
    "nj": "neighbour joining (Saitou & Nei, 1987)",
}


def _top(analysis: Analysis) -> str:
    mf = analysis.mf
    top = "by item" if isinstance(mf.scale_max, tuple) else f"{mf.scale_max:g}"
    return f"{top} ({'given' if mf.scale_max_given else 'inferred'})"


def basis(analysis: Analysis) -> str:
    """What the matrix is, in one line."""
    settings, name = analysis.settings, analysis.proximity.name
    if not analysis.has_table:
        return f"From a ready {analysis.proximity.kind} matrix"
    if analysis.uses_mf:
        return f"{name}, N = {analysis.mf.n}, top of scale {_top(analysis)}"
    extras = {
        "standardise": f"on items standardised by their {'SD' if settings.standardise == 'z' else 'range'}",
        "weights": "with item weights",
        "types": "with stated column types",
    }
    options = MEASURES[settings.measure].options
    return ", ".join(
        [name, *(text for option, text in extras.items() if option in options and getattr(settings, option))]
    )


def _data(analysis: Analysis) -> str:
    count, reading = len(analysis.proximity), analysis.reading
    if not analysis.has_table:
        text = f"A given {analysis.proximity.kind} matrix of {counted(count, 'case')} was analysed."
    else:
        unit, other = analysis.units
        text = f"We compared {counted(count, unit)} over {counted(len(analysis.table.items), other)}."
        text = text if analysis.has_items else f"We compared {counted(count, unit)} by their attributes."
    kept = len(analysis.table.items) if analysis.has_table and analysis.settings.compare == "items" else count
    if left_out := len(reading.cases) - kept:
        return f"{text} Of the {len(reading.cases):,} cases read, we left out {left_out:,}."
    return f"{text} No case was left out."


def _measure(analysis: Analysis) -> str:
    if not analysis.has_table:
        return ""
    if not analysis.uses_mf:
        return f"The measure was {basis(analysis)}."
    mf, empty = analysis.mf, len(analysis.table.empty_cases)
    source = "given" if mf.n_given else "the most items that any case raised"
    text = (
        f"The measure was the {analysis.settings.part} metric-frequency (MF) similarity (Sales & Wakker, 2009; "
        f"Sales et al., 2015), with N = {mf.n} ({source}) and the top of "
        f"the scale {'set' if isinstance(mf.scale_max, tuple) else 'at'} {_top(analysis)}."
    )
    return f"{text} We kept {counted(empty, 'case')} that raised no item." if empty else text


def _dissimilarities(analysis: Analysis) -> str:
    if analysis.proximity.kind == "dissimilarity":
        return ""
    top = "the largest similarity" if analysis.proximity.summary().maximum > 1 else "1"
    return f"Dissimilarity was {top} less the similarity."


def methods(analysis: Analysis) -> str:
    """A paragraph for a paper's methods section."""
    settings = analysis.settings
    linkage = LINKAGES[settings.linkage].title
    choice = "chosen by the authors" if settings.clusters else "the number with the largest mean silhouette width"
    sentences = (
        _data(analysis),
        _measure(analysis),
        _dissimilarities(analysis),
        f"An additive tree was found by {_TREE_METHODS[settings.tree_method]}, with least-squares branch lengths.",
        f"Hierarchical clustering used {linkage if settings.linkage == 'ward' else linkage.lower()}, "
        f"cut into {analysis.k} clusters ({choice}).",
        f"The map is a two-dimensional {scaling.METHODS[analysis.map_method].lower().replace('mds', 'MDS')} solution.",
        f"All analyses were done with the {SOFTWARE}.",
    )
    return " ".join(filter(None, sentences))


def cophenetic(analysis: Analysis) -> str:
    correlation = analysis.cophenetic_correlation
    if correlation is None:
        return "The cophenetic correlation is undefined, because the pairs do not differ."
    return f"The cophenetic correlation is {shown(correlation)}; 1 would mean that the dendrogram keeps every pair."


def map_fit(analysis: Analysis) -> str:
    mapped = analysis.map
    stress = f"Stress is {shown(mapped.stress)}"
    if mapped.negative_share is None:
        guide = f"{stress}; below 0.1 is good, and above 0.2 the map is only a rough guide."
        return " ".join([guide, *map(str, mapped.notices)])
    estimate = " (estimated from a sample)" if mapped.negative_share_sampled else ""
    return (
        f"Negative eigenvalues, which no map can show, make up {mapped.negative_share:.1%}{estimate}. {stress}. "
        "Classical MDS does not try to lower stress, and draws cases closer together than they are."
    )


def metric_check(analysis: Analysis) -> list[str]:
    """Whether the dissimilarities are a metric, and if not, why."""
    check = analysis.metric_check
    sample = " among a random sample of the cases, because the matrix is large" if check.sampled else ""
    verdict = "No fault was found." if check.sampled else "Yes."
    lines = [verdict if check.is_metric else "No. Trees, clusters and maps still apply, but cannot be exact."]
    if check.coincident_pair:
        first, second = check.coincident_pair
        lines.append(
            f"Distinct cases are not apart in {counted(check.coincident, 'pair')}, such as {first} and {second}."
        )
    else:
        lines.append("Every two distinct cases are apart.")
    lines.append(
        f"The triangle inequality fails in {check.violations:,} of {counted(check.triples, 'triple')}{sample}."
    )
    if check.worst:
        first, middle, last = check.worst
        lines.append(f"At worst, the detour from {first} to {last} through {middle} saves {shown(check.excess)}.")
    return lines
