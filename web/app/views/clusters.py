"""The clusters: how many, what each is like, how far to trust them, and how they differ in an attribute."""

from xml.etree.ElementTree import Element

from mfpy.clustering import LINKAGES, Marker
from mfpy.core.errors import counted
from mfpy.core.markup import Content, tag
from mfpy.export.sheet import shown
from mfpy.study.sections.clusters import Clusters
from mfpy.study.sections.outside import Outside
from mfpy.study.sections.profiles import FIGURES, Card, Profiles
from mfpy.study.sections.section import ROWS_A_PAGE
from web.app.page import Page, View
from web.app.widgets import (
    button,
    controls,
    downloads,
    edit,
    field,
    fold,
    labelled,
    look,
    menu,
    note,
    panel,
    section,
    sets_look,
    switch,
)


def outline(page: Page) -> Content:
    grouping = page.settings.grouping
    settings = controls(
        switch("Clusters", "refine", {True: "Refined", False: "Plain cut, as in SPSS"}, grouping.refine),
        page.setting_menu("Linkage", "linkage", {name: linkage.title for name, linkage in LINKAGES.items()}),
        labelled(
            "Number of clusters",
            field(grouping.clusters, edit("number", "clusters"), inputmode="numeric", placeholder="automatic"),
        ),
    )
    lead = "Any data can be cut into clusters, so read first whether these are distinct groups."
    stable = "Would the same clusters come out of another sample, or of another linkage?"
    parts = [
        section("Clusters", lead, panel("verdict", late=True), settings, panel("choice"), panel("cards")),
        section("Dendrogram", page.caption("dendrogram"), panel("dendrogram")),
        section("Stability", stable, panel("stability", late=True)),
    ]
    if page.analysis.has_items:
        lead = "How the clusters differ. Cohen's d sets a cluster against the rest; 0.8 or more is large."
        parts.append(section("Cluster profiles", lead, panel("profiles")))
    if Outside(page.analysis).applies:
        parts.append(section("Clusters by attribute", "Do the clusters differ in something else?", panel("outside")))
    return parts


def verdict(page: Page) -> Content:
    structure = page.analysis.structure
    return tag("p", structure.statement, id="structure", class_="verdict" if structure.clear else "verdict doubtful")


def choice(page: Page) -> Content:
    widths = (
        button(
            [tag("b", f"{k} clusters"), tag("span", shown(width))],
            edit("patch", {"clusters": k}),
            aria_pressed=str(k == page.analysis.k).lower(),
        )
        for k, width in page.analysis.silhouettes.items()
    )
    return [
        note("Mean silhouette width by number of clusters. The higher, the better the clusters stand apart."),
        tag("div", widths, class_="widths", role="group", aria_label="Choose the number of clusters"),
    ]


def _marks(title: str, markers: tuple[Marker, ...]) -> Content:
    def figures(marker: Marker) -> str:
        if abs(marker.share - marker.share_elsewhere) >= 0.1:
            return f" {marker.share:.0%} against {marker.share_elsewhere:.0%}"
        return f" mean {marker.mean:.1f} against {marker.mean_elsewhere:.1f}"

    lines = (tag("li", marker.item, tag("span", figures(marker), class_="hint")) for marker in markers)
    return [tag("h4", title), tag("ul", lines)] if markers else None


def _card(page: Page, card: Card) -> Element:
    analysis, title = page.analysis, f"Cluster {card.number}"
    name = field(
        analysis.cluster_names.get(card.number),
        edit("name_cluster", card.number),
        placeholder="Give it a name",
        aria_label=f"Name of cluster {card.number}",
    )
    listed = page.look.get("members") == card.number
    labels = analysis.proximity.labels
    members = [label for label, own in zip(labels, analysis.membership, strict=True) if listed and own == card.number]
    return tag(
        "article",
        tag("h3", f"{title}: {counted(card.size, analysis.noun)}"),
        name,
        tag("p", "Most typical: ", tag("b", card.typical)),
        _marks("More than in the rest", card.markers.higher),
        _marks("Less than in the rest", card.markers.lower[:2]),
        button(
            "Members", look(members=None if listed else card.number), class_="link", aria_expanded=str(listed).lower()
        ),
        page.paged("members", members, lambda names: tag("p", ", ".join(names))) if listed else None,
    )


def cards(page: Page) -> Content:
    return [
        tag("div", (_card(page, card) for card in Profiles(page.analysis).cards()), class_="cards"),
        downloads({"clusters.csv": "Clusters (CSV)", "membership.csv": "Membership (CSV)"}),
    ]


def dendrogram(page: Page) -> Content:
    analysis = page.analysis
    one_page = [("dendrogram-overview.png", "PNG for one page")] if len(analysis.proximity) > ROWS_A_PAGE else []
    return [
        page.figure("dendrogram", *one_page, ("clusters.sps", "SPSS syntax"), viewer=True),
        note(Clusters(analysis).remarks()),
        fold("members", "Who is in which cluster", page.sheet("membership")),
        fold("stages", "Agglomeration schedule", page.sheet("schedule")),
    ]


def stability(page: Page) -> Content:
    tables = (tag("div", page.sheet(name)) for name in ("stability", "linkages"))
    each = f"How often each {page.analysis.noun} stays with its cluster"
    return [tag("div", tables, class_="side-by-side"), fold("stays", each, page.sheet("stays"))]


def profiles(page: Page) -> Content:
    figure = chosen if (chosen := str(page.look.get("figure"))) in FIGURES else "share"
    titles = {name: title[0].upper() + title[1:] for name, title in FIGURES.items()}
    return [
        page.figure("profiles"),
        controls(labelled("For each cluster, show", menu(titles, figure, sets_look("figure")))),
        page.sheet("profiles", Profiles(page.analysis).by_item([figure])),
        fold("lengths", "Lengths of the lists", page.sheet("clusters")),
    ]


def outside(page: Page) -> Content:
    topic, attributes = Outside(page.analysis), page.analysis.attributes
    plainest = min(topic.names, key=lambda name: (attributes[name].kind == "category") * len(attributes[name].levels))
    name = next((name for name in topic.names if name == page.look.get("attribute")), plainest)
    allowed, file = name in page.settings.sharing.export_attributes, topic.file_name(name)
    return [
        controls(
            labelled("Attribute", menu({a: a for a in topic.names}, name, sets_look("attribute"))),
            page.export_tick(name, f"Allow {name} in downloads"),
        ),
        tag("p", topic.finding(name), class_="verdict"),
        page.figure(file, saves=allowed) if attributes[name].kind == "number" else None,
        page.sheet(file, saves=allowed),
    ]


_PANELS = verdict, choice, cards, dendrogram, stability, profiles, outside
VIEW = View("Clusters", outline, {compute.__name__: compute for compute in _PANELS})
