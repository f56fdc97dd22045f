"""The page's views, in the order of their tabs."""

from web.app.views import clusters, coding, data, maps, measures, overview, pair, report

VIEWS = {
    "tree": overview.VIEW,
    "clusters": clusters.VIEW,
    "map": maps.MAP,
    "heat": maps.HEAT_MAP,
    "pair": pair.VIEW,
    "measures": measures.VIEW,
    "data": data.VIEW,
    "coding": coding.VIEW,
    "report": report.VIEW,
}
