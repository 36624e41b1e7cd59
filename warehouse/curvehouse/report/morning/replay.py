"""A past outlook as it was published, with what then happened and the files behind it."""

from collections.abc import Callable
from datetime import date
from typing import Any

import pandas as pd

from curvehouse.errors import CurvehouseError
from curvehouse.report.morning.fed import fed_section
from curvehouse.report.morning.screen import Choice, Screen
from curvehouse.report.morning.tables import forecast_tables
from curvehouse.report.outlook import Outlook
from curvehouse.report.sections import Section, Table
from curvehouse.report.views import OF_STUDY, StudyView
from curvehouse.wording import counted

_FILES_LISTED_PER_SOURCE = 30

Reprice = Callable[[pd.DataFrame], pd.DataFrame]
"""Puts issued zero yields into the basis asked for, and adds each one's forward_pct."""


def _files(view: StudyView, file_ids: list[int], title: str, choice: Choice) -> Section:
    """A band rests on past errors, and so on every earlier vintage. By default only the newest is listed."""
    files = view.query(
        """select file_id as file, file_name as name, source,
            coalesce('vintage ' || strftime(vintage_month, '%Y-%m'), concat(first_date, ' to ', last_date)) as holds,
            strftime(loaded_at, '%Y-%m-%d') as loaded, if(is_withdrawn, 'withdrawn since', '') as note
        from marts.files where list_contains($ids, file_id) order by source, vintage_month, file_id""",
        ids=file_ids,
    )
    position = files.groupby("source").cumcount(ascending=False)
    is_listed = position < files["source"].map({"fred_md": 1}).fillna(_FILES_LISTED_PER_SOURCE)
    shown = files if choice.shows_all else files[is_listed]
    if n_left := len(files) - len(shown):
        title += f" (--all adds {counted(n_left, 'earlier file')})"
    return Section("", tables=[Table(title, shown if shown["note"].any() else shown.drop(columns="note"))])


def _files_of_month(view: StudyView, issued: Any, choice: Choice) -> Section:
    """The ledger knows a fit's own files until that fit is replaced. After that, the runs say what was loaded."""
    own = view.query(
        f"""select distinct file_id from results.fits join results.file_sets using (file_set)
        where {OF_STUDY} and step = 'forecast' and model = $name and origin_month = $month and run_id = $run""",
        name=issued.model,
        month=issued.origin_month,
        run=int(issued.run_id),
    )
    if not own.empty:
        return _files(view, own["file_id"].tolist(), "The files behind it", choice)
    loaded = view.query(
        """select file_id from ops.files left join raw.macro_editions using (file_id)
        where run_id <= $run and coalesce(withdrawn_run_id > $run, true)
        and (source = $source and first_date <= last_day($month) or vintage_month = $vintage)""",
        month=issued.origin_month,
        run=int(issued.run_id),
        vintage=None if pd.isna(issued.macro_vintage_month) else issued.macro_vintage_month,
    )
    return _files(
        view, loaded["file_id"].tolist(), "The files of its curve and vintage that were loaded at the time", choice
    )


def _vintage_sentence(vintages: "pd.Series[Any]") -> str:
    vintage = vintages.max()
    return "It used no macro data." if pd.isna(vintage) else f"Its macro data was FRED-MD vintage {vintage:%Y-%m}."


def _nothing_for(view: StudyView, asked: str, column: str, rows: str, pattern: str) -> CurvehouseError:
    known = view.query(f"select distinct strftime({column}, '{pattern}') as day from {rows} order by 1")["day"]
    before, after = known[known < asked], known[known > asked]
    nearest = " and ".join([*before.tail(1), *after.head(1)])
    advice = f"The nearest: {nearest}." if nearest else view.advice
    return CurvehouseError(f"The study {view.study!r} published no outlook of {view.source} from {asked}. {advice}")


def month_replay(view: Outlook, month: date, choice: Choice, reprice: Reprice) -> Screen:
    issued = view.query(
        f"""select i.*, origin_pct as latest_pct from marts.forecasts_as_issued i
        left join (select distinct series as target, sort_order from features.series_legs) using (target)
        where {OF_STUDY} and model = $model and origin_month = $month order by sort_order, target_month""",
        month=month,
    )
    if issued.empty:
        table = f"results.issued_forecasts where {OF_STUDY} and model = $model"
        raise _nothing_for(view, f"{month:%Y-%m}", "origin_month", table, "%Y-%m")
    # What a later run added, perhaps from another version of the model, was no part of that month's outlook.
    first: Any = issued.sort_values("run_id", kind="stable").iloc[0]
    is_original = (issued["is_backfill"] == first.is_backfill) & issued["model_version"].isin(
        issued.loc[issued["run_id"] == first.run_id, "model_version"]
    )
    n_added, issued = int((~is_original).sum()), issued[is_original]
    rows = choice.select(
        view, reprice(issued).drop(columns="origin_pct").assign(basis=choice.basis_or_par), first.origin_month
    )
    sentences = [
        f"Backfilled on {first.issued_at:%Y-%m-%d}: nobody saw this forecast at the time."
        if first.is_backfill
        else f"As issued on {first.issued_at:%Y-%m-%d}.",
        f"{_vintage_sentence(issued['macro_vintage_month'])} The model's version was {first.model_version}.",
    ]
    if n_added:
        sentences.append(f"marts.forecasts_as_issued also has {counted(n_added, 'forecast')} that later runs added.")
    cautions = []
    if not issued["is_real_time"].all():
        cautions.append("It used revised data that was not known at the time.")
    if issued["is_from_withdrawn_file"].any():
        cautions.append("A file that it may have used has been withdrawn since.")
    if issued["is_from_corrected_quote"].any():
        cautions.append("That month's close has been corrected since. The forwards are from the corrected curve.")
    title = f"Outlook from the end of {month:%Y-%m}: study {view.study}, source {view.source}, model {view.model}"
    sections = [Section(title, sentences, forecast_tables(rows, choice)), _files_of_month(view, first, choice)]
    return Screen(rows, sections, cautions)


def day_replay(view: StudyView, day: date, choice: Choice) -> Screen:
    """As first published, where a day has several versions."""
    versions = view.query(
        f"from results.published_closes where {OF_STUDY} and as_of_date = $day order by run_id", day=day
    )
    if versions.empty:
        raise _nothing_for(view, f"{day}", "as_of_date", f"results.published_closes where {OF_STUDY}", "%Y-%m-%d")
    first: Any = versions.iloc[0]
    published = view.query(
        f"""select p.*, actual_pct from marts.published_outlooks p
        left join (select distinct series as target, sort_order from features.series_legs) using (target)
        left join (
            select basis, b.target, origin_month as target_month, cast(latest_pct as double) as actual_pct
            from results.fits join results.close_backtests b using (fingerprint)
            where {OF_STUDY} and step = 'month_end' and b.horizon_months = 1
        ) using (basis, target, target_month)
        where {OF_STUDY} and run_id = $run and basis = $basis order by sort_order, target_month""",
        run=int(first.run_id),
        basis=choice.basis_or_par,
    )
    rows = choice.select(view, published, first.as_of_date)
    policy = view.query(
        f"from marts.published_policy_paths where {OF_STUDY} and run_id = $run order by target_month",
        run=int(first.run_id),
    )
    policy = policy[policy["target_month"].isin(rows["target_month"])]
    sentences = [
        f"As published on {rows['published_at'].iloc[0]:%Y-%m-%d}. "
        f"{_vintage_sentence(versions['macro_vintage_month'].head(1))}"
    ]
    if len(versions) > 1:
        sentences.append("Its inputs changed afterwards, and marts.published_outlooks has the later versions too.")
    title = f"Outlook from the close of {day}: study {view.study}, source {view.source}"
    sections = [
        Section(title, sentences, forecast_tables(rows, choice)),
        *([] if policy.empty else [fed_section(policy)]),
        _files(view, [int(file_id) for file_id in first.file_ids], "The files behind it", choice),
    ]
    return Screen(rows, sections, [])
