"""The script that draws the report's charts, with the libraries that it needs."""

from contextlib import suppress
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory

from platformdirs import user_cache_path

_CREDIT = """/* Vega, Vega-Lite and Vega-Embed: copyright University of Washington Interactive Data Lab,
   BSD 3-Clause licence. D3: copyright Mike Bostock, ISC licence. */"""


def _vega() -> str:
    """Bundling takes seconds, so its result is kept in the user's cache, if that can be written."""
    kept = user_cache_path("curvehouse") / f"vega-{version('vl-convert-python')}.js"
    with suppress(OSError):
        return kept.read_text(encoding="utf-8")
    import vl_convert

    bundle = vl_convert.javascript_bundle()  # type: ignore[call-arg]
    with suppress(OSError):
        kept.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=kept.parent) as folder:
            unfinished = Path(folder, kept.name)
            unfinished.write_text(bundle, encoding="utf-8")
            unfinished.replace(kept)
    return bundle


def page_script() -> str:
    own = files(__package__).joinpath("page.js").read_text(encoding="utf-8")
    return f"{_CREDIT}\n{_vega()}\n{{\n{own}}}"
