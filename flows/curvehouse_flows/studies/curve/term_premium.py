"""Adrian, Crump and Moench's term premium: as estimated at each origin, and its whole history under the newest."""

import numpy as np

from curvehouse.store.results import Output, Variant, to_dates
from curvehouse_flows.engine.methods import Inputs, Method
from curvehouse_flows.engine.snapshots import Snapshot
from curvehouse_flows.engine.tasks import Task
from curvehouse_flows.engine.walk import walk
from curvehouse_flows.studies.curve.origins import Origins
from curvehouse_models.affine import acm
from curvehouse_models.arrays import Floats

_PUBLISHED = np.arange(12, 121, 12)
# It draws nothing, but it shares its mart with models that have seeds.
_VARIANT = Variant(seed=0)


def _premia(yields: Floats) -> Floats:
    return acm.term_premia(yields)[:, np.isin(acm.MATURITIES, _PUBLISHED)]


def _at_the_origin(*, yields: Floats) -> Output:
    return {"term_premia": {"maturity_months": _PUBLISHED.tolist(), "term_premium_pct": _premia(yields)[-1].tolist()}}


def _history(first_month: int, *, yields: Floats) -> Output:
    premia = _premia(yields)
    rows, columns = np.nonzero(np.isfinite(premia))
    found = {
        "month": to_dates(first_month + rows),
        "maturity_months": _PUBLISHED[columns].tolist(),
        "term_premium_pct": premia[rows, columns].tolist(),
    }
    return {"term_premium_history": found}


def term_premium_tasks(origins: Origins) -> list[Task]:
    first, snapshots = origins.curve.first_month, origins.long_record

    def inputs(snapshot: Snapshot) -> Inputs:
        return {"yields": origins.curve_at(snapshot).zero_yields(first, acm.MATURITIES.tolist())}

    at_each = Method("term_premium", "acm", _at_the_origin, version=acm.VERSION).track(variant=_VARIANT)
    history = Method("term_premium_history", "acm", _history, first, version=acm.VERSION).track()
    return walk(snapshots, [at_each], inputs).tasks + walk(snapshots[-1:], [history], inputs).tasks
