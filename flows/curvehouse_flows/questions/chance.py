"""The probability that a target is above or below a level, with the record of such probabilities."""

from dataclasses import dataclass
from typing import Any, Literal

from curvehouse.scenarios.pins import read_target, read_value
from curvehouse.store.connections import Connection
from curvehouse.wording import counted
from curvehouse_flows.questions.paths import StudyPaths, first_day, share_text
from curvehouse_models.curves.targets import Target, yield_name

_COUNT = """
    with legs as (select unnest($legs) as target, unnest($weights) as weight),
    drawn as (
        select path_id, round(sum(weight * yield_pct), 3) as value_pct from marts.paths join legs using (target)
        where study = $study and source = $source and basis = $basis and target_month between $first and $last
            and list_contains($legs, target)
        group by path_id, target_month
    )
    select count(distinct path_id) filter (where $sign * (value_pct - $level) > 0), count(distinct path_id)
    from drawn"""
_RECORD = """
    select horizon_months, first_origin_month, n_origins, a.brier_score, a.no_change_brier_score,
        r.n_forecasts as n_like_it, lowest_probability, highest_probability, mean_probability, frequency
    from marts.chance_accuracy a
    left join (
        from marts.chance_reliability
        where $unlikelier >= lowest_probability and ($unlikelier < highest_probability or highest_probability = 0.5)
    ) r using (study, source, target, timing, horizon_months)
    where study = $study and source = $source and target = $target and timing = $timing
    order by abs(horizon_months - $months), horizon_months desc limit 1"""
_RECORD_FIELDS = (
    "record_horizon_months",
    "first_origin_month",
    "n_origins",
    "brier_score",
    "no_change_brier_score",
    "n_similar",
    "lowest_probability",
    "highest_probability",
    "similar_probability",
    "similar_frequency",
)
_LEVEL_WITHIN = 0.03


@dataclass(frozen=True)
class Question:
    """As the user typed it."""

    target: str
    side: Literal["above", "below"]
    level: str
    timing: Literal["at", "by"]
    when: str
    basis: str = "par"


def _count(
    connection: Connection, found: StudyPaths, question: Question, target: Target, level: float, month: int
) -> tuple[int, int]:
    [(n_met, n_paths)] = connection.execute(
        _COUNT,
        {
            "legs": list(map(yield_name, target.maturities)),
            "weights": list(target.weights),
            "study": found.study,
            "source": found.source,
            "basis": question.basis,
            "first": first_day(month if question.timing == "at" else int(found.paths.months[0])),
            "last": first_day(month),
            "sign": 1 if question.side == "above" else -1,
            "level": level,
        },
    ).fetchall()
    return n_met, n_paths


def answer(connection: Connection, found: StudyPaths, question: Question) -> dict[str, Any]:
    """One row. Where no path meets the event, or all do, its probability is put at half a path from 0 or 1."""
    target = found.target(read_target(question.target) or question.target)
    month = found.month(f"--{question.timing}", question.when)
    place = f"--{question.side} {question.level}"
    level = round(found.level(target, question.basis, *read_value(question.level), place), 6)
    n_met, n_paths = _count(connection, found, question, target, level, month)
    probability = min(max(n_met, 0.5), n_paths - 0.5) / n_paths
    key = {"study": found.study, "source": found.source, "target": target.name, "timing": question.timing}
    records = connection.execute(
        _RECORD, key | {"months": found.months_ahead(month), "unlikelier": min(probability, 1 - probability)}
    ).fetchall()
    return {
        **key,
        "basis": question.basis,
        "as_of_date": found.paths.as_of,
        "latest_pct": round(found.latest(target, question.basis), 6),
        "side": question.side,
        "level_pct": level,
        "target_month": first_day(month),
        "probability": probability,
        "n_paths_met": n_met,
        "n_paths": n_paths,
        **dict(zip(_RECORD_FIELDS, records[0] if records else [None] * len(_RECORD_FIELDS), strict=True)),
    }


def _record_sentences(row: dict[str, Any]) -> list[str]:
    if row["n_origins"] is None:
        return [f"This probability has no record: no past one for {row['target']} has been scored."]
    horizon, own, benchmark = row["record_horizon_months"], row["brier_score"], row["no_change_brier_score"]
    if own > benchmark:
        verdict = "worse than"
    else:
        verdict = "better than" if own < (1 - _LEVEL_WITHIN) * benchmark else "level with"
    sentences = [
        f"The record is of moves of 25 to 100 bp in the zero {row['target']} "
        f"{'after' if row['timing'] == 'at' else 'within'} {counted(horizon, 'month')}, "
        f"from {counted(row['n_origins'], 'month end')} since {row['first_origin_month']:%Y-%m}.",
        f"Its Brier score is {own:.3f}, {verdict} {benchmark:.3f} for draws around no change.",
    ]
    if row["n_similar"]:
        said, seen = row["similar_probability"], row["similar_frequency"]
        low, high = row["lowest_probability"], row["highest_probability"]
        if row["probability"] > 0.5:
            said, seen, low, high = 1 - said, 1 - seen, 1 - high, 1 - low
        span = f"under {high:.0%}" if low == 0 else f"over {low:.0%}" if high == 1 else f"{low:.0%} to {high:.0%}"
        sentences.append(
            f"Where it said {span} ({said:.1%} on average), the event came in "
            f"{round(seen * row['n_similar'])} of {counted(row['n_similar'], 'case')} ({seen:.1%})."
        )
    if horizon > 1:
        n_apart = max(row["n_origins"] // horizon, 1)
        sentences.append(f"Those periods overlap, and hold only {counted(n_apart, 'independent outcome')}.")
    return sentences


def answer_text(found: StudyPaths, row: dict[str, Any]) -> str:
    month = f"{row['target_month']:%B %Y}"
    when = f"at the end of {month}" if row["timing"] == "at" else f"at any month end up to {month}"
    lines = [
        f"The chance that the {row['basis']} {row['target']} is {row['side']} {row['level_pct']:z.2f}% {when} is "
        f"{share_text(row['n_paths_met'], row['n_paths'])}.",
        f"It closed at {row['latest_pct']:z.2f}%. {row['n_paths_met']:,} of {row['n_paths']:,} paths get there, "
        f"{found.origin_text}.",
    ]
    if row["timing"] == "by":
        lines.append("Only month ends count, so the chance of touching that level on some day is higher.")
    if row["n_paths_met"] in (0, row["n_paths"]):
        lines.append("What none of the paths does can still happen.")
    return "\n".join([*lines, "", *_record_sentences(row)])
