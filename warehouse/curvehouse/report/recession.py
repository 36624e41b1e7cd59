"""The probability of recession and its record, in plain words."""

from typing import Any

from curvehouse.markets import US_CURVE
from curvehouse.report.views import StudyView

# An AUC on fewer recessions says little more than how one or two of them went.
MIN_RECESSIONS_FOR_AUC = 3


def _counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number or 'no'} {noun}s"


def _record(record: Any, *, is_brief: bool) -> list[str]:
    since = f"Its record since {record.first_origin_month:%Y}"
    false_alarms = _counted(record.n_false_alarms, "false alarm")
    if record.n_false_alarm_months:
        false_alarms += f" ({_counted(record.n_false_alarm_months, 'month')} wrongly above 50%)"
    if not record.n_recessions:
        return [f"{since} has no recession to judge it by, and {false_alarms}."]
    if is_brief:
        missed = f"{record.n_missed_recessions} of {_counted(record.n_recessions, 'recession')}"
        return [f"{since}: taking 50% as the alarm, it missed {missed} and raised {false_alarms}."]

    skill = (
        f"Its Brier score is {record.brier_score:.3f}, against {record.base_rate_brier_score:.3f} "
        "for always giving the past share of such months (lower is better)"
    )
    if record.n_recessions >= MIN_RECESSIONS_FOR_AUC:
        skill += f", and its AUC is {record.auc:.2f}"
    return [
        f"{since} covers {_counted(record.n_recessions, 'recession')}, or {record.base_rate:.0%} of all months.",
        f"Taking 50% as the alarm, it missed {record.n_missed_recessions} of {record.n_recessions} and raised "
        f"{false_alarms}. The most that it gave a month in recession was {record.peak_recession_probability:.0%}.",
        f"{skill}.",
    ]


def recession_sentences(view: StudyView, *, is_brief: bool = False) -> list[str]:
    newest = view.query(
        f"""select model, target_month, probability from marts.recession_probability
        where study = $study and is_real_time and $source = '{US_CURVE}'
        qualify origin_month = max(origin_month) over () order by model"""
    )
    if newest.empty:
        return []
    slope: Any = newest.iloc[0]
    chance = f"The curve's slope puts the chance of being in recession in {slope.target_month:%B %Y}"
    chance += f" at {slope.probability:.0%}"
    chance += "".join(f" ({other:.0%} with the funds rate)" for other in newest["probability"][1:])
    records = view.query(
        "from marts.recession_accuracy where study = $study and model = $probit and period = 'all'", probit=slope.model
    )
    return [
        f"{chance}.",
        *(["It has no record yet."] if records.empty else _record(records.iloc[0], is_brief=is_brief)),
    ]
