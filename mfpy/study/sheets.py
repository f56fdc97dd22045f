"""An analysis's results as tables. The page, the CSV files, the workbook and the report all show these."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

import numpy as np

from mfpy.clustering import crosstab, silhouettes
from mfpy.core.labels import named
from mfpy.core.proximity import PERCENTILES
from mfpy.export.sheet import Cell, Sheet
from mfpy.read import recoding_rows
from mfpy.study.analysis import Analysis

NEAREST = 5


def summary(analysis: Analysis, names: Sequence[str] | None = None) -> Sheet:
    """One row for each matrix."""
    header = ["Matrix", "Pairs", "Mean", "SD", "Minimum", "Maximum", "Variance", "Mean absolute deviation", "Median"]
    header += [f"{percent}th percentile" for percent in PERCENTILES]
    rows: list[list[Cell]] = []
    for name in names or analysis.matrix_names:
        s = analysis.summary(name)
        spread = [s.variance, s.mean_absolute_deviation, s.median, *s.percentiles.values()]
        rows.append([name, s.pairs, s.mean, s.sd, s.minimum, s.maximum, *spread])
    return Sheet("Statistics", header, rows, "Over the distinct pairs.")


def summary_with_settings(analysis: Analysis) -> Sheet:
    """The statistics, beside the two numbers that they depend on."""
    sheet = summary(analysis)
    if not analysis.uses_mf:
        return sheet
    mf = analysis.mf
    top = "by item" if isinstance(mf.scale_max, tuple) else mf.scale_max
    rows = [[*row, mf.n, top, "given" if mf.scale_max_given else "inferred"] for row in sheet.rows]
    return Sheet(sheet.title, [*sheet.header, "N", "Top of the scale", "The top was"], rows, sheet.note)


def table(analysis: Analysis) -> Sheet:
    """The table as analysed."""
    data, attributes = analysis.compared, analysis.exported_attributes

    def rows() -> Iterator[list[Cell]]:
        for row, case in enumerate(data.cases):
            scores = data.scores[row].astype(object)
            scores[data.blank[row]] = None
            yield [case, *(values[row] for values in attributes.values()), *scores]

    return Sheet("Table", ["case", *(f"{name} (attribute)" for name in attributes), *data.items], rows())


def items(analysis: Analysis) -> Sheet:
    """How often each item was raised, the most common first."""
    data = analysis.compared
    counts, totals = data.raised.sum(axis=0).tolist(), data.scores.sum(axis=0, where=data.raised).tolist()
    rows: list[list[Cell]] = [
        [item, count, count / len(data.cases), total / count if count else None]
        for item, count, total in sorted(zip(data.items, counts, totals, strict=True), key=lambda row: -row[1])
    ]
    return Sheet("Items raised", ["Item", "Raised by", "Share of cases", "Mean score where raised"], rows)


def nearest(analysis: Analysis) -> Sheet:
    proximity = analysis.proximity
    rows: Iterator[list[Cell]] = (
        [label, rank, proximity.labels[other], float(proximity.values[case, other])]
        for case, label in enumerate(proximity.labels)
        for rank, other in enumerate(proximity.nearest(case, NEAREST), 1)
    )
    return Sheet("Nearest cases", ["Case", "Rank", "Neighbour", proximity.name], rows)


def tree_errors(analysis: Analysis) -> Sheet:
    tree = analysis.tree
    order = np.argsort(-tree.case_errors, kind="stable")
    rows: list[list[Cell]] = [[tree.labels[case], float(tree.case_errors[case])] for case in order]
    note = "The root mean square of path length less dissimilarity, over the case's pairs."
    return Sheet("Cases that the tree fits worst", ["Case", "Error"], rows, note)


def schedule(analysis: Analysis) -> Sheet:
    clustering = analysis.clustering
    rows: list[list[Cell]] = [
        [stage, *(clustering.labels[case] for case in merge.first_cases), merge.height, merge.size]
        for stage, merge in enumerate(clustering.merges, 1)
    ]
    header = ["Stage", "First cluster", "Second cluster", "Height", "Size"]
    return Sheet("Agglomeration schedule", header, rows, "A cluster is named by its first case.")


def silhouette_widths(analysis: Analysis) -> Sheet:
    rows: list[list[Cell]] = [[k, width] for k, width in analysis.silhouettes.items()]
    return Sheet("Silhouettes", ["Clusters", "Mean silhouette width"], rows)


def membership(analysis: Analysis) -> Sheet:
    proximity, clusters, attributes = analysis.proximity, analysis.membership, analysis.exported_attributes
    columns = proximity.labels, clusters.tolist(), silhouettes(proximity, clusters).tolist(), *attributes.values()
    return Sheet("Cluster membership", ["Case", "Cluster", "Silhouette", *attributes], zip(*columns, strict=True))


def cluster_sizes(analysis: Analysis) -> Sheet:
    numbers = range(1, analysis.k + 1)
    if not analysis.has_items:
        return Sheet("Clusters", ["Cluster", "Cases"], enumerate(np.bincount(analysis.membership)[1:].tolist(), 1))
    p = analysis.profile
    rows = zip(numbers, p.sizes, p.raised_mean, p.raised_sd, p.raised_d, strict=True)
    note = "d is Cohen's d for the number of items raised, the cluster against the rest."
    return Sheet("Clusters", ["Cluster", "Cases", "Mean items raised", "SD", "d"], rows, note)


def profiles(analysis: Analysis) -> Sheet:
    rows: Iterator[list[Cell]] = (
        [item.item, number, *cluster]
        for item in analysis.profile.items
        for number, cluster in enumerate(item.clusters, 1)
    )
    header = ["Item", "Cluster", "Share raised", "Mean", "SD", "d", "Raisers' mean", "Raisers' SD", "Raisers' d"]
    note = (
        "The items that best tell the clusters apart come first. Mean and SD are over all members, then over those who "
        "raised the item. d is Cohen's d, the cluster against the rest. A dash is undefined."
    )
    return Sheet("Cluster profiles", header, rows, note)


def cluster_crosstab(analysis: Analysis, attribute: str) -> Sheet:
    counted = crosstab(analysis.membership, analysis.attributes[attribute])
    rows = [
        [level or "(blank)", *map(int, counts)] for level, *counts in zip(counted.levels, *counted.counts, strict=True)
    ]
    return Sheet(f"Clusters by {attribute}", [attribute, *(f"Cluster {k + 1}" for k in range(analysis.k))], rows)


def coordinates(analysis: Analysis) -> Sheet:
    mapped = analysis.map
    header = ["Case", *(f"Dimension {axis + 1}" for axis in range(mapped.coordinates.shape[1]))]
    rows = [[label, *point] for label, point in zip(mapped.labels, mapped.coordinates.tolist(), strict=True)]
    return Sheet("Map coordinates", header, rows)


def growing_n(analysis: Analysis) -> Sheet:
    result = analysis.sensitivity
    sample = f" From a sample of {result.cases:,} cases." if result.cases < len(analysis.proximity) else ""
    note = (
        f"Each N is compared with N = {analysis.mf.n}: the pairs by Spearman's correlation, and the {analysis.k} "
        f"clusters by the adjusted Rand index. 1 means no change.{sample}"
    )
    return Sheet("As N grows", ["N", "Mean overall MF", "Order of pairs", "Same clusters"], result.steps, note)


def recoding(analysis: Analysis) -> Sheet:
    """The merges and new names, under the items' real names."""
    pairs = [(named(item, analysis.reading.items), new) for item, new in analysis.settings.recode]
    header, *rows = recoding_rows(pairs)
    return Sheet("Recoding", header, rows)


def key(analysis: Analysis) -> Sheet:
    """The names behind the codes."""
    kinds = (
        ("case", analysis.settings.code_cases, analysis.codes.cases),
        ("item", analysis.settings.code_items, analysis.codes.items),
    )
    rows = [[code, name, kind] for kind, coded, codes in kinds if coded for name, code in codes.items()]
    return Sheet("Key", ["Code", "Name", "Kind"], rows)


def result_sheets(analysis: Analysis) -> dict[str, Callable[[Analysis], Sheet]]:
    """Every table of results that this analysis has, by its file's name. The key and the recoding are not results."""
    sheets: dict[str, Callable[[Analysis], Sheet]] = {"summary": summary_with_settings}
    if analysis.has_table:
        sheets |= {"table": table, "items": items}
    sheets |= {"nearest": nearest, "tree-errors": tree_errors, "schedule": schedule, "silhouettes": silhouette_widths}
    sheets |= {"membership": membership, "clusters": cluster_sizes}
    if analysis.has_items:
        sheets["profiles"] = profiles
    for number, attribute in enumerate(analysis.attributes, 1):
        if attribute in analysis.settings.export_attributes:
            sheets[f"crosstab-{number}"] = partial(cluster_crosstab, attribute=attribute)
    sheets["coordinates"] = coordinates
    if analysis.uses_mf:
        sheets["growing-n"] = growing_n
    return sheets
