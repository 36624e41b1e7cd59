"""The bond-return study's methods, which put the models' results into its tables."""

import pandas as pd

from curvehouse.store.results import Output, to_dates
from curvehouse_flows.engine.tasks import table
from curvehouse_models.affine.chain import Chain, Posterior, historical_returns, latent_regressions
from curvehouse_models.arrays import Floats
from curvehouse_models.walk_forward import Panel

_RETURN_COLUMNS = "maturity_months horizon_months mean_pct sd_pct lower_pct upper_pct weight_3 weight_5"


def _particles(saved: pd.DataFrame) -> tuple[int, bytes] | None:
    return None if saved.empty else (int(saved["origin_month"].iloc[0]), bytes(saved["particles"].iloc[0]))


def _predictions(posterior: Posterior, horizons: tuple[int, ...], targets: tuple[str, ...]) -> Output:
    returns = [row for horizon in horizons for row in posterior.returns(horizon)]
    forecasts = [(h, *item) for h in horizons for item in zip(targets, posterior.forecasts(targets, h), strict=True)]
    found = posterior.diagnostics
    sampler = [(found.effective_size, found.n_moves, found.acceptance, found.log_evidence)] if found else []
    return {
        "bond_returns": table(_RETURN_COLUMNS, returns),
        "bond_yields": table("horizon_months target forecast_pct", forecasts),
        "term_premia": table("maturity_months term_premium_pct lower_pct upper_pct", list(posterior.term_premia())),
        "bond_sampler": table("effective_size n_moves acceptance_rate log_evidence", sampler),
    }


def advance(
    chain: Chain,
    horizons: tuple[int, ...],
    targets: tuple[str, ...],
    months: list[int],
    *,
    yields: Floats,
    saved: pd.DataFrame,
) -> list[Output]:
    """An output for each of ``months``. The last also holds the particles."""
    outputs = []
    for month, posterior in chain.posteriors(yields, _particles(saved)):
        if month in months:
            outputs.append(_predictions(posterior, horizons, targets))
    outputs[-1] = {**outputs[-1], "particles": {"particles": [posterior.to_bytes()]}}
    return outputs


def latents(chain: Chain, *, yields: Floats, saved: pd.DataFrame, macro: Panel | None = None) -> Output:
    """The latent factors under the last month's posterior, and their regressions on ``macro``."""
    *_, (last, posterior) = chain.posteriors(yields, _particles(saved))
    factors, months = posterior.latent_factors(), to_dates(range(chain.first_month, last + 1))
    paths = [(name, month, *row) for name, own in factors.items() for month, row in zip(months, own, strict=True)]
    regressions = list(latent_regressions(factors, macro)) if macro else []
    return {
        "latent_factors": table("factor month mean_pct lower_pct upper_pct spanned_pct hidden_pct", paths),
        "latent_regressions": table("factor part regressors term coefficient p_value adjusted_r2", regressions),
    }


def yield_forecasts(horizon: int, *, predicted: pd.DataFrame) -> Output:
    """One origin's rows of ``bond_yields``, in the shape of any other forecaster's output."""
    rows = predicted[predicted["horizon_months"] == horizon]
    return {"forecasts": {name: rows[name].tolist() for name in ("target", "forecast_pct")}}


def historical_mean(*, returns_pct: dict[int, Floats]) -> Output:
    return {"bond_returns": table(_RETURN_COLUMNS, list(historical_returns(returns_pct)))}
