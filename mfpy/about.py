"""What the software is called, and how to cite the measure."""

__version__ = "1.0.0"

SOFTWARE = f"MF Calculator (mfpy {__version__})"

REFERENCES = (
    "Sales, C. M. D., & Wakker, P. P. (2009). The metric-frequency measure of similarity for ill-structured data sets, "
    "with an application to family therapy. British Journal of Mathematical and Statistical Psychology, 62(3), "
    "663–682.",
    "Sales, C. M. D., Wakker, P. P., Alves, P. C. G., & Faísca, L. MF Calculator: A web-based application for "
    "analyzing similarity.",
)
