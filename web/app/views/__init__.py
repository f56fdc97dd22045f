"""The page's views, by the stage of a study."""

from web.app.views import (
    clusters,
    coding,
    data,
    families,
    groups,
    items,
    maps,
    match,
    matrix,
    measures,
    overview,
    pair,
    report,
)

STAGES = {
    "Prepare": {"data": data.VIEW, "coding": coding.VIEW},
    "Explore": {
        "overview": overview.VIEW,
        "matrix": matrix.VIEW,
        "map": maps.VIEW,
        "clusters": clusters.VIEW,
        "items": items.VIEW,
        "pair": pair.VIEW,
        "measures": measures.VIEW,
    },
    "Ask": {"groups": groups.VIEW, "families": families.VIEW, "match": match.VIEW},
    "Share": {"report": report.VIEW},
}
VIEWS = {name: view for views in STAGES.values() for name, view in views.items()}
FIRST_VIEW = "overview"
