from datetime import date

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from curvehouse_models.indicators import as_known
from curvehouse_models.walk_forward import month_end


@given(st.sets(st.tuples(st.integers(0, 150), st.integers(0, 8)), min_size=1, max_size=25))
def test_each_month_sees_the_newest_observation_as_it_stood_then(releases):
    releases = sorted(releases)
    known, observed = (np.array(column, dtype="datetime64[D]") for column in zip(*releases, strict=True))
    found = as_known(known, observed, np.arange(len(releases), dtype=float), 0, date(1970, 6, 10))

    def standing(day):
        return {seen: value for value, (published, seen) in enumerate(releases) if published <= day}

    ends = [standing((month_end(month) - date(1970, 1, 1)).days) for month in range(6)]
    np.testing.assert_array_equal(found.latest, [own[max(own)] if own else np.nan for own in ends])
    assert list(zip(found.dates.astype(int), found.values, strict=True)) == sorted(ends[-1].items())
