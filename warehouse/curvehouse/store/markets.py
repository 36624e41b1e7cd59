"""Keep users' own curves apart from the markets', with the conventions that they state."""

from dataclasses import astuple

from curvehouse.errors import CurvehouseError
from curvehouse.sources.bundesbank import PARAMETERS
from curvehouse.sources.own_curve import Conventions, OwnCurve
from curvehouse.store.connections import Connection, scalar


def own_sources(connection: Connection) -> set[str]:
    query = "select source from ops.files semi join ops.own_curves using (file_id) where withdrawn_run_id is null"
    return {source for (source,) in connection.sql(query).fetchall()}


def check_same_origin(connection: Connection, name: str, source: str, *, is_own: bool) -> None:
    """A user's curve may be named like a market, but never shares a source with its publisher's."""
    query = """select count(*) from ops.files
        where source = ? and withdrawn_run_id is null and (file_id in (select file_id from ops.own_curves)) != ?"""
    if not scalar(connection, query, source, is_own):
        return
    if is_own:
        raise CurvehouseError(f"{name}: {source!r} already holds a publisher's data. Choose another --source.")
    raise CurvehouseError(
        f"{name}: this is the publisher's curve {source!r}, and your own curve has that name. "
        "Withdraw your files and load them under another --source."
    )


def record_own_curve(connection: Connection, name: str, file_id: int, own: OwnCurve, *, replace: bool) -> None:
    rows = connection.execute(
        """select market, currency, calendar, coupons_per_year, compounding
        from ops.own_curves join ops.files using (file_id) where source = ? and withdrawn_run_id is null
        order by file_id""",
        [own.source],
    ).fetchall()
    stated = [conventions for row in rows if (conventions := Conventions(*row)).are_stated]
    if stated and own.conventions.are_stated and own.conventions != stated[-1] and not replace:
        raise CurvehouseError(
            f"{name}: {own.source!r} was loaded with {stated[-1].options}. Leave those options out to keep them, "
            "or add --replace to read all of its files by the new ones."
        )
    connection.execute("insert into ops.own_curves values (?, ?, ?, ?, ?, ?)", [file_id, *astuple(own.conventions)])


def lagging_parameters(connection: Connection) -> list[str]:
    """Sentences about curves whose parameter files are not all there, or do not all reach the newest day."""
    reaches = connection.sql(
        """select source, list(parameter) filter (where last_date = newest_date), max(newest_date)
        from (select source, parameter, max(quote_date) as last_date,
                max(max(quote_date)) over (partition by source) as newest_date
            from raw.curve_parameters join ops.files using (file_id) where withdrawn_run_id is null
            group by source, parameter)
        group by source"""
    ).fetchall()
    return [
        f"The curve {source} needs all six parameters, and lacks {', '.join(lacking)} on {day}. Load their files too."
        for source, present, day in reaches
        if (lacking := [parameter for parameter in PARAMETERS.values() if parameter not in present])
    ]
