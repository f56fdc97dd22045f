"""Hierarchical clusters: how many, who is in them, and what tells them apart."""

from dataclasses import replace

from mfpy.clustering import LINKAGES
from mfpy.core.markup import Content, tag
from mfpy.export.sheet import shown
from mfpy.study.sections.clusters import Clusters
from mfpy.study.sections.section import ROWS_A_PAGE
from web.app.page import Page, View
from web.app.widgets import (
    button,
    checkbox,
    controls,
    downloads,
    edit,
    field,
    fold,
    labelled,
    menu,
    note,
    panel,
    section,
    sets_look,
    sheet_table,
)


def outline(page: Page) -> Content:
    settings = controls(
        page.setting_menu("Linkage", "linkage", {name: linkage.title for name, linkage in LINKAGES.items()}),
        labelled(
            "Number of clusters",
            field(page.settings.clusters, edit("number", "clusters"), inputmode="numeric", placeholder="automatic"),
        ),
    )
    lead = f"The most alike are joined first, step by step. {page.caption('dendrogram')}"
    parts = [section("Clusters", lead, settings, panel("choice"), panel("dendrogram"))]
    lead = "How the clusters differ. Cohen's d sets a cluster against the rest; 0.8 or more is large."
    parts.append(section("Cluster profiles", lead, panel("profiles")))
    if page.analysis.attributes:
        parts.append(
            section("Clusters by attribute", "How many cases of each kind are in each cluster.", panel("crosstab"))
        )
    return parts


def choice(page: Page) -> Content:
    analysis = page.analysis
    widths = (
        button(
            [tag("b", f"{k} clusters"), tag("span", shown(width))],
            edit("patch", {"clusters": k}),
            aria_pressed=str(k == analysis.k).lower(),
        )
        for k, width in analysis.silhouettes.items()
    )
    structure = analysis.structure
    return [
        tag("p", structure.statement, id="structure", class_="verdict" if structure.clear else "verdict doubtful"),
        note("Mean silhouette width by number of clusters. The higher, the better the clusters stand apart."),
        tag("div", widths, class_="widths", role="group", aria_label="Choose the number of clusters"),
        note(Clusters(analysis).remarks()),
    ]


def dendrogram(page: Page) -> Content:
    analysis = page.analysis
    large = len(analysis.proximity) > ROWS_A_PAGE
    names = not large or page.look.get("names", False)
    files = ("membership.csv", "Membership (CSV)"), ("clusters.sps", "SPSS syntax")
    return [
        controls(checkbox(f"Show every {analysis.noun} by name", names, sets_look("names"))) if large else None,
        page.figure("dendrogram" if names else "dendrogram-overview", *files, viewer=True),
        fold("members", "Who is in which cluster", page.sheet("membership")),
        fold("stages", "Agglomeration schedule", page.sheet("schedule")),
    ]


def profiles(page: Page) -> Content:
    analysis = page.analysis
    sizes = page.sheet("clusters")
    if not analysis.has_items:
        return [sizes, note("There are no items, so there is no more to tell.")]
    return [sizes, page.figure("profiles"), page.sheet("profiles")]


def crosstab(page: Page) -> Content:
    attributes = page.analysis.attributes
    fewest_levels = min(attributes, key=lambda name: len(set(attributes[name])))
    name = next((name for name in attributes if name == page.look.get("attribute")), fewest_levels)
    sheet = Clusters(page.analysis).crosstab(name)
    table = page.paged("crosstab", list(sheet.rows), lambda rows: sheet_table(replace(sheet, rows=rows)))
    saves = downloads({f"{Clusters(page.analysis).crosstab_name(name)}.csv": "CSV"})
    return [
        controls(
            labelled("Attribute", menu({a: a for a in attributes}, name, sets_look("attribute"))),
            page.export_tick(name, f"Allow {name} in downloads"),
        ),
        table,
        saves if name in page.settings.export_attributes else None,
    ]


VIEW = View(
    "Clusters", outline, {"choice": choice, "dendrogram": dendrogram, "profiles": profiles, "crosstab": crosstab}
)
