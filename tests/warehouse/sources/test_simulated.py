import numpy as np
import pandas as pd

from curvehouse.sources.simulated import write_economy

NAMES = ("DFF", "DGS3MO", "DGS6MO", "DGS1")


def test_the_simulated_curve_prices_its_own_funds_rate(tmp_path):
    write_economy(tmp_path, first="1900-01", first_vintage="2099-12", last="2099-12", seed=0)
    daily = {name: pd.read_csv(tmp_path / f"{name}.csv", index_col=0, parse_dates=True)[name] for name in NAMES}
    funds, bill, six_months, one_year = (values.resample("ME").last() for values in daily.values())
    assert daily["DFF"].index.to_series().diff().max() == pd.Timedelta(days=1)
    assert (funds - bill).abs().median() < 0.2
    # The forward for the second half of the year is centred nine months on.
    priced, moved = (2 * one_year - six_months - funds)[:-9], (funds.shift(-9) - funds)[:-9]
    slope, _ = np.polyfit(priced, moved, 1)
    assert 0.6 < slope < 1.4
