"""Install into clean environments outside the checkout, and use them: `make test-installs`.

These download packages, so `make test` leaves them out.
"""

import asyncio
import json
import re
import shlex
import shutil
import subprocess
import sys
import venv
from pathlib import Path

import pytest
from uv import find_uv_bin

from tests.process.host import hosting

ROOT = Path(__file__).parents[2]
DOCKERFILE = (ROOT / "Dockerfile").read_text("utf-8")
CONSTRAINTS = ("-c", ROOT / "constraints.txt")


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture
def source(tmp_path):
    """Only what the Dockerfile copies."""
    folder = tmp_path / "source"
    folder.mkdir()
    for copied in re.findall(r"(?m)^COPY (.+) \S+$", DOCKERFILE):
        for name in copied.split():
            assert f"!{name}\n" in (ROOT / ".dockerignore").read_text("utf-8")
            if (ROOT / name).is_dir():
                shutil.copytree(ROOT / name, folder / name, ignore=lambda *_: ["__pycache__"])
            else:
                (folder / name).parent.mkdir(exist_ok=True)
                shutil.copy(ROOT / name, folder / name)
    return folder


@pytest.fixture
def python(tmp_path):
    venv.create(tmp_path / "environment", with_pip=True)
    return tmp_path / "environment/bin/python"


def check_the_bot(python, folder):
    async def play():
        async with hosting(folder, python) as host:
            await host.run()
            await host.party()

    asyncio.run(play())
    assert "sound, with 1 party" in run(python.with_name("trailwarden"), "check", cwd=folder)


def check_the_demo(python, folder):
    printed = run(python.with_name("trailwarden"), "demo", "--json", cwd=folder)
    assert any("Recap" in json.loads(line)["text"] for line in printed.splitlines())


def test_from_a_wheel(source, python, tmp_path):
    run(python, "-m", "pip", "wheel", "--no-deps", source, cwd=tmp_path)
    shutil.rmtree(source)
    (wheel,) = tmp_path.glob("*.whl")
    run(python, "-m", "pip", "install", *CONSTRAINTS, f"{wheel}[demo]", cwd=tmp_path)
    check_the_demo(python, tmp_path)
    check_the_bot(python, tmp_path)


def test_from_a_git_url(source, python, tmp_path):
    author = ("-c", "user.name=tests", "-c", "user.email=tests@example.invalid")
    for step in (("init",), ("add", "."), (*author, "commit", "-m", "Install me")):
        run("git", *step, cwd=source)
    wanted = f"trailwarden[demo] @ git+file://localhost{source}"
    run(python, "-m", "pip", "install", *CONSTRAINTS, wanted, cwd=tmp_path)
    shutil.rmtree(source)
    check_the_demo(python, tmp_path)
    check_the_bot(python, tmp_path)


def test_as_the_hosting_page_says(source, tmp_path, monkeypatch):
    page = (ROOT / "docs/hosting.md").read_text("utf-8")
    (step,) = re.findall(r"(?m)^ *uv (tool install .+)$", page)
    monkeypatch.setenv("UV_TOOL_DIR", str(tmp_path / "tools"))
    monkeypatch.setenv("UV_TOOL_BIN_DIR", str(tmp_path / "bin"))
    # With the Python at hand, rather than one that uv would download.
    arguments = [sys.executable if word == "3.13" else word for word in shlex.split(step)]
    run(find_uv_bin(), *arguments, cwd=source)
    shutil.rmtree(source)
    python = tmp_path / "tools/trailwarden/bin/python"
    check_the_demo(python, tmp_path)
    check_the_bot(python, tmp_path)
    policy = "from rules.service.hosting import Hosting; print(Hosting().policy().title)"
    assert run(python, "-c", policy, cwd=tmp_path) == "Privacy policy\n"


def test_as_the_dockerfile_does(source, python, tmp_path):
    (step,) = re.findall(r"(?m)^RUN python (.+)$", DOCKERFILE)
    run(python, *shlex.split(step), cwd=source)
    shutil.rmtree(source)
    check_the_bot(python, tmp_path)
