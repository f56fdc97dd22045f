"""Student's t distribution and Wilson's interval, since SciPy is not in the page."""

import math

NORMAL = 1.959963984540054
"""95% of the normal distribution lies within this many SDs of its mean."""


def wilson_interval(share: float, trials: float, critical: float = NORMAL) -> tuple[float, float]:
    """The limits of a share. Unlike ± 1.96 standard errors, they are apart even where the share is 0 or 1."""
    pull = critical**2 / trials
    centre, reach = share + pull / 2, math.sqrt(pull * share * (1 - share) + pull**2 / 4)
    return max(0.0, min(share, (centre - reach) / (1 + pull))), min(1.0, max(share, (centre + reach) / (1 + pull)))


def t_quantile(probability: float, df: float) -> float:
    """The t below which this share of the distribution lies, for any `df` above 0: `t_quantile(0.975, 9)` is 2.262."""
    if not (0 < probability < 1 and df > 0):
        raise ValueError(f"There is no t for a probability of {probability} at {df} degrees of freedom.")
    tails = 2 * min(probability, 1 - probability)
    low, high = 0.0, 1.0
    while t_tails(high, df) > tails:
        low, high = high, 2 * high
    for _ in range(50):
        middle = (low + high) / 2
        low, high = (middle, high) if t_tails(middle, df) > tails else (low, middle)
    return math.copysign(low, probability - 0.5)


def t_tails(t: float, df: float) -> float:
    """The share of the distribution beyond ±t: the incomplete beta function I(df / (df + t²); df / 2, ½)."""
    x, rest = df / (df + t * t), t * t / (df + t * t)
    if not rest:
        return 1.0
    return _beta_series(x, rest, df / 2, 0.5) if t * t > min(df, 16) else 1 - _beta_series(rest, x, 0.5, df / 2)


def _beta_series(x: float, rest: float, a: float, b: float) -> float:
    """I(x; a, b) = xᵃ (1 − x)ᵇ / (a B(a, b)) × Σ xⁿ (a + b)ₙ / (a + 1)ₙ, where `rest` is 1 − x."""
    total, term, n = 0.0, 1.0, 0
    while term > 1e-17 * total:
        total += term
        term *= x * (a + b + n) / (a + 1 + n)
        n += 1
    log_beta = math.lgamma(a) + math.lgamma(b) - math.lgamma(a + b)
    return math.exp(a * math.log(x) + b * math.log(rest) - log_beta) * total / a
