"""Download into the work folder, and load files into the draft."""

from curvehouse.errors import CurvehouseError
from curvehouse.sources.download import Publishers, download_fred, download_fred_md
from curvehouse.sources.files import find_files, unpack
from curvehouse.sources.fred_md import named_vintage
from curvehouse.store.connections import Connection
from curvehouse.store.loading import Loader
from curvehouse.store.workspace import Workspace
from curvehouse_flows.request import Request

_MACRO_WARNING = "FRED-MD is not up to date, so the macro models use the newest vintage loaded, or are left out."


def _loaded_vintages(connection: Connection) -> set[str]:
    rows = connection.sql("select strftime(vintage_month, '%Y-%m') from raw.macro_editions").fetchall()
    return {month for (month,) in rows}


def _vintages_in(name: str, data: bytes) -> set[str]:
    return {named[0] for member, _ in unpack(name, data) if (named := named_vintage(member))}


def download(connection: Connection, workspace: Workspace, publishers: Publishers) -> list[str]:
    """Returns warnings. FRED-MD files that a failed attempt left behind are not fetched again."""
    series, macro = workspace.downloads / "fred", workspace.downloads / "fred_md"
    for folder in (series, macro):
        folder.mkdir(parents=True, exist_ok=True)
    for name, data in download_fred(publishers):
        (series / name).write_bytes(data)

    vintages = _loaded_vintages(connection)
    fetched = {name for (name,) in connection.sql("select split_part(file_name, '/', 1) from ops.files").fetchall()}
    try:
        for path in macro.iterdir():
            fetched.add(path.name)
            vintages |= _vintages_in(path.name, path.read_bytes())
        for name, data in download_fred_md(publishers, vintages, fetched):
            vintages |= _vintages_in(name, data)
            partial = workspace.downloads / "partial"
            partial.write_bytes(data)
            partial.replace(macro / name)
    except CurvehouseError as error:
        return [f"{_MACRO_WARNING} {error}"]
    return []


def load(connection: Connection, workspace: Workspace, request: Request, loader: Loader) -> list[str]:
    """Returns warnings. A bad file of the user's, or from FRED, stops the run; a bad FRED-MD download does not."""
    for name, data in find_files([workspace.downloads / "fred"] if request.downloads else request.paths):
        loader.load(name, data, request.own_curve, replace=request.replace)
    warnings, loaded = [], _loaded_vintages(connection)
    for path in sorted((workspace.downloads / "fred_md").iterdir()) if request.downloads else ():
        for name, data in unpack(path.name, path.read_bytes()):
            month, is_correction = named_vintage(name) or ("", False)
            try:
                if is_correction or month not in loaded:
                    loader.load(name, data)
            except CurvehouseError as error:
                warnings.append(f"{_MACRO_WARNING} {error}")
    loader.finish()
    return warnings
