"""What to cite: the measure, then the other methods."""

import re

REFERENCES = (
    "Sales, C. M. D., & Wakker, P. P. (2009). The metric-frequency measure of similarity for ill-structured data sets, "
    "with an application to family therapy. British Journal of Mathematical and Statistical Psychology, 62(3), "
    "663–682.",
    "Sales, C. M. D., Wakker, P. P., Alves, P. C. G., & Faísca, L. (2015). MF Calculator: A web-based application for "
    "analyzing similarity. Journal of Statistical Software, 65, Code Snippet 2.",
)
ADDTREE = "Sattath, S., & Tversky, A. (1977). Additive similarity trees. Psychometrika, 42(3), 319–345."
NEIGHBOUR_JOINING = (
    "Saitou, N., & Nei, M. (1987). The neighbor-joining method: A new method for reconstructing phylogenetic trees. "
    "Molecular Biology and Evolution, 4(4), 406–425."
)
K_GROUPS = "Li, S., & Rizzo, M. L. (2017). K-groups: A generalization of K-means clustering. arXiv:1711.04359."
STABILITY = (
    "Hennig, C. (2007). Cluster-wise assessment of cluster stability. Computational Statistics & Data Analysis, 52(1), "
    "258–271."
)
KAPPA = (
    "Cohen, J. (1960). A coefficient of agreement for nominal scales. Educational and Psychological Measurement, "
    "20(1), 37–46."
)


def is_cited(reference: str, text: str) -> bool:
    """Whether the text has the work's first author, followed closely by its year."""
    author, year = reference.split(",")[0], re.findall(r"\((\d{4})[a-z]?\)", reference)[0]
    return bool(re.search(rf"{re.escape(author)}\D{{0,60}}{year}", text))
