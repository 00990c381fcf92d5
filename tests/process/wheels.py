"""The pins install with no compiler, wherever we say that they do: `make test-wheels`.

This asks the package index, so `make test` leaves it out.
"""

import re
import subprocess
from pathlib import Path

import pytest
from uv import find_uv_bin

ROOT = Path(__file__).parents[2]
PYTHONS = re.findall(r"Python :: (3\.\d+)", (ROOT / "pyproject.toml").read_text("utf-8"))
# Each with the largest extra that it takes, and the oldest macOS if it is a Mac.
SYSTEMS = [
    ("x86_64-pc-windows-msvc", "preview", ""),
    ("aarch64-apple-darwin", "demo", "13.0"),
    ("aarch64-apple-darwin", "preview", "14.0"),
    ("x86_64-apple-darwin", "preview", "13.0"),
    ("x86_64-manylinux_2_28", "preview", ""),
    ("aarch64-manylinux_2_28", "preview", ""),
]


def pins(text):
    found = re.findall(r"(?m)^([\w.-]+)==(\S+)", text)
    return {(re.sub(r"[_.]", "-", name.lower()), version) for name, version in found}


@pytest.mark.parametrize("python", PYTHONS)
@pytest.mark.parametrize(("system", "extra", "macos"), SYSTEMS)
def test_everything_needed_is_pinned_to_a_wheel(system, python, extra, macos, monkeypatch):
    monkeypatch.setenv("MACOSX_DEPLOYMENT_TARGET", macos)
    command = (
        f"pip compile pyproject.toml -c constraints.txt --extra postgres --extra {extra} "
        f"--only-binary :all: --python-platform {system} --python-version {python} "
        "--no-python-downloads"
    )
    done = subprocess.run(
        [find_uv_bin(), *command.split()], cwd=ROOT, capture_output=True, text=True, check=False
    )
    assert done.returncode == 0, done.stderr
    assert set() < pins(done.stdout) <= pins((ROOT / "constraints.txt").read_text("utf-8"))
