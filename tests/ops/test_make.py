"""What `make` would do to an environment, without installing anything."""

import shutil
import subprocess
import venv
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(not shutil.which("make"), reason="needs make")


@pytest.mark.parametrize("lost", ["lib", "bin/python"], ids=["its packages", "its Python"])
def test_an_environment_that_an_upgrade_of_python_broke_is_made_anew(tmp_path, lost):
    def planned():
        command = "make", "--dry-run", "install", f"VENV={tmp_path}"
        return subprocess.check_output(command, cwd=Path(__file__).parents[2], text=True)

    venv.create(tmp_path, symlinks=True)
    assert "-m venv" in planned() and "--clear" not in planned()  # It is not of make's making.
    next(tmp_path.glob("lib/*/site-packages")).joinpath("dotenv.py").touch()
    (tmp_path / ".run").touch()
    assert "-m venv" not in planned()
    (tmp_path / lost).rename(tmp_path / "lost")
    assert "-m venv --clear" in planned() and "pip install" in planned()
