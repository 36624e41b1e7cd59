"""The commands that land and withdraw files."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, Option

from curvehouse.errors import CurvehouseError
from curvehouse.wording import counted
from curvehouse_flows import options
from curvehouse_flows.options import DEFAULT_DB, Db

if TYPE_CHECKING:
    from curvehouse.sources.own_curve import Conventions
    from curvehouse.store.named_files import NamedFile


def _check_conventions(conventions: "Conventions", kind: str | None) -> None:
    from curvehouse.markets import MARKETS
    from curvehouse_models.curves.calendars import find_calendar

    if conventions.market is not None and conventions.market not in MARKETS:
        raise CurvehouseError(f"--market takes {', '.join(MARKETS)}, and not {conventions.market!r}.")
    if conventions.compounding and kind == "par":
        raise CurvehouseError("--compounding is for zero yields. Par yields compound with --coupons-per-year.")
    if conventions.calendar is not None:
        try:
            find_calendar(conventions.calendar)
        except ValueError as error:
            raise CurvehouseError(f"--calendar takes a name such as Canada or Germany.Eurex: {error}.") from error


def _load_named(db: Path, file: "NamedFile", mart: str) -> None:
    from curvehouse_flows.refresh import Refresh, run_steps
    from curvehouse_flows.request import Request

    if run_steps(Refresh(Request(db, command="load", named_files=(file,)))).changes_nothing:
        print("That file was loaded already. Nothing changed.")
    else:
        print(f"Loaded the {file.kind} {file.name!r}. Every refresh updates it in {mart}.")


def load(
    paths: Annotated[list[Path], Argument(help="Files, folders or zips.")],
    db: Db = DEFAULT_DB,
    source: Annotated[str | None, Option(help="A name for your own curve.")] = None,
    kind: Annotated[Literal["par", "zero"] | None, Option(help="What your curve's yields are.")] = None,
    units: Annotated[Literal["percent", "decimal"] | None, Option(help="How they are written.")] = None,
    month_end: Annotated[
        bool, Option("--month-end", help="These are month-end yields, though they look like averages.")
    ] = False,
    market: Annotated[str | None, Option(help="The market whose conventions your curve takes, such as uk.")] = None,
    currency: Annotated[str | None, Option(help="Your curve's currency, such as CAD.")] = None,
    calendar: Annotated[str | None, Option(help="Its QuantLib calendar, such as Canada or Germany.Eurex.")] = None,
    coupons_per_year: Annotated[int | None, Option(help="How often its bonds pay: 1, 2 or 4.")] = None,
    compounding: Annotated[
        Literal["continuous", "semiannual", "annual"] | None, Option(help="How its zero yields are compounded.")
    ] = None,
    series: Annotated[str | None, Option(help="A name for your own indicator.")] = None,
    lag_days: Annotated[
        int | None, Option(help="Days from the end of a row's day, month or quarter until its value is published.")
    ] = None,
    scenario: Annotated[
        str | None, Option(help="Keep a scenario file under this name. It takes --source, and --kind for its yields.")
    ] = None,
    portfolio: Annotated[
        str | None, Option(help="Keep a file of holdings under this name. It takes --source, the curve to price it on.")
    ] = None,
    replace: options.Replace = False,
) -> None:
    """Land files, recognised by their content, and publish them."""
    from curvehouse.sources.own_curve import Conventions, OwnCurve
    from curvehouse.sources.own_series import OwnSeries
    from curvehouse_flows.advice import refresh_advice
    from curvehouse_flows.refresh import Refresh, run_steps
    from curvehouse_flows.request import Request

    conventions = Conventions(market, currency and currency.upper(), calendar, coupons_per_year, compounding)
    is_data = units or month_end or conventions.are_stated or series is not None or lag_days is not None
    if portfolio is not None:
        from curvehouse_flows.questions.portfolios import portfolio_file

        if len(paths) > 1 or is_data or kind or scenario is not None:
            raise CurvehouseError("A portfolio is one file, and takes only --source.")
        _load_named(db, portfolio_file(portfolio, paths[0], source), "marts.portfolios")
        return
    if scenario is not None:
        from curvehouse_flows.questions.loaded_scenarios import scenario_file

        if len(paths) > 1 or is_data:
            raise CurvehouseError("A scenario is one file, and takes only --source and --kind.")
        _load_named(db, scenario_file(scenario, paths[0], source, kind), "marts.scenario_outlook")
        return

    own: OwnCurve | OwnSeries | None = None
    _check_conventions(conventions, kind)
    is_curve = source is not None or kind or units or month_end or conventions.are_stated
    if series is not None and not is_curve:
        own = OwnSeries(series, lag_days)
    elif series is not None or lag_days is not None:
        raise CurvehouseError("Your own indicator takes --series NAME and --lag-days N, and none of a curve's options.")
    elif source is not None and kind and units:
        own = OwnCurve(source, kind, units, month_end, conventions)
    elif is_curve:
        raise CurvehouseError("Your own curve needs all of --source NAME, --kind par|zero and --units percent|decimal.")
    run = run_steps(Refresh(Request(db, command="load", paths=tuple(paths), own=own, replace=replace)))
    if run.changes_nothing:
        print("Every file was loaded already. Nothing changed.")
    else:
        print(f"Loaded {counted(run.n_files, 'file')}. {refresh_advice(db, run.run_id)}")


def withdraw(
    file: Annotated[str, Argument(help="A file_id or file_name from marts.files.")], db: Db = DEFAULT_DB
) -> None:
    """Stop using a file that was loaded by mistake, and flag the forecasts issued from it."""
    from curvehouse_flows.advice import refresh_advice
    from curvehouse_flows.refresh import Refresh, run_steps
    from curvehouse_flows.request import Request

    run = run_steps(Refresh(Request(db, command="withdraw", withdraw=file)))
    print(f"Withdrew {file}. {refresh_advice(db, run.run_id)}")
