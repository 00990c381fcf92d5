import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


@pytest.mark.parametrize("minor", [10, 15])
def test_the_wrong_python_is_named_and_leaves_nothing(tmp_path, minor):
    for name in ("Makefile", "pyproject.toml", "constraints.txt"):
        shutil.copy(ROOT / name, tmp_path)
    (tmp_path / "sitecustomize.py").write_text(f"import sys; sys.version_info = (3, {minor}, 0)")
    python = f"PYTHON=PYTHONPATH=. {sys.executable}"
    done = subprocess.run(
        ["make", "demo", python], cwd=tmp_path, capture_output=True, text=True, check=False
    )
    assert done.returncode != 0
    assert f"needs Python 3.11 to 3.14, and this is 3.{minor}." in done.stderr
    assert not (tmp_path / ".venv").exists()
