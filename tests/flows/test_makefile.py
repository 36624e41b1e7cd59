"""Which Python `make` installs with. Each one here is a script that only claims a version."""

import shutil
import subprocess
import sys
import tomllib

import pytest
from packaging.specifiers import SpecifierSet

from support import ROOT

SUPPORTED = SpecifierSet(tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["requires-python"])


def make_environment(folder, minor_versions, *arguments):
    for name, minor in minor_versions.items():
        (folder / name).write_text(f"""#!/bin/sh
            if [ "$1" = -m ]; then echo made by 3.{minor}; exit; fi
            exec "{sys.executable}" -c "import sys; sys.version_info = (3, {minor}, 0); $2"
        """)
        (folder / name).chmod(0o755)
    command = [shutil.which("make"), "-f", ROOT / "Makefile", ".venv/pyvenv.cfg", *arguments]
    return subprocess.run(command, cwd=folder, env={"PATH": str(folder)}, capture_output=True, text=True, check=False)


@pytest.mark.parametrize("minor", range(10, 16))
@pytest.mark.parametrize(("name", "arguments"), [("python3", []), ("python3.{}", []), ("mine", ["PYTHON=mine"])])
def test_make_takes_the_versions_that_pip_does(tmp_path, minor, name, arguments):
    result = make_environment(tmp_path, {name.format(minor): minor}, *arguments)

    is_supported = f"3.{minor}" in SUPPORTED
    assert (result.returncode == 0) == is_supported
    assert ("made by" in result.stdout) == is_supported
    assert ("needs Python" in result.stdout) != is_supported


def test_make_looks_past_a_python_that_is_too_new(tmp_path):
    result = make_environment(tmp_path, {"python3.14": 14, "python3": 14, "python": 12})

    assert "made by 3.12" in result.stdout
