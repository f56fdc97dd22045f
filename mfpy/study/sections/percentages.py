"""Shares, as a sentence gives them."""

from mfpy.inference import Estimate


def percent(share: float) -> str:
    """`38%`, and `0.4%` where rounding would say none or all."""
    return format(share, "z.1%" if 0 < abs(share) < 0.01 or 0.99 < share < 1 else "z.0%").replace("-", "−")


def percent_interval(estimate: Estimate) -> str:
    """`38% (95% CI 31% to 46%)`."""
    value, low, high = estimate
    limits = "" if low is None or high is None else f" (95% CI {percent(low)} to {percent(high)})"
    return percent(value) + limits
