"""What to cite for the measure."""

REFERENCES = (
    "Sales, C. M. D., & Wakker, P. P. (2009). The metric-frequency measure of similarity for ill-structured data sets, "
    "with an application to family therapy. British Journal of Mathematical and Statistical Psychology, 62(3), "
    "663–682.",
    "Sales, C. M. D., Wakker, P. P., Alves, P. C. G., & Faísca, L. (2015). MF Calculator: A web-based application for "
    "analyzing similarity. Journal of Statistical Software, 65, Code Snippet 2.",
)
