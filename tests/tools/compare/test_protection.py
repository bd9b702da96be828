"""Each way of keeping a run from the user's files, with a program that tries every kind of change."""

import os
import subprocess
import sys

import pytest

from compat_shims._tools.compare import protection
from compat_shims._tools.compare.protection import landlock, overlay
from compat_shims._tools.compare.recordings import Trouble

CHANGES = """
import os, shutil, subprocess, sys
from pathlib import Path

for folder in map(Path, sys.argv[1:]):
    try:
        assert (folder / "written").read_text() == "old"
        (folder / "written").write_text("new")
        assert (folder / "written").read_text() == "new"
        with open(folder / "appended", "a") as file:
            file.write("more")
        os.replace(folder / "renamed", folder / "replaced")
        (folder / "deleted").unlink()
        shutil.rmtree(folder / "runs")
        (folder / "runs").mkdir()
        subprocess.run(["sh", "-c", "echo new > by_a_child; echo new > made"], cwd=folder, check=True)
        print("changed")
    except PermissionError:
        print("refused")
"""
NAMES = ["written", "appended", "renamed", "replaced", "deleted", "runs/model", "by_a_child"]
pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def refuse(*_):
    raise OSError("not here")


@pytest.fixture
def attempt(tmp_path, monkeypatch):
    """Changes the working folder, a folder that is linked from it, and one that is named by its absolute path."""
    home, scratch = tmp_path / "a home, with: signs", tmp_path / "scratch"
    for name in NAMES:
        for folder in ("work", "linked", "elsewhere"):
            (home / folder / name).parent.mkdir(parents=True, exist_ok=True)
            (home / folder / name).write_text("old")
    (home / "work" / "link").symlink_to(home / "linked")
    (home / "work" / "train.py").write_text(CHANGES)
    (scratch / "shared").mkdir(parents=True)
    monkeypatch.chdir(home / "work")

    def launch(program, folder, variables, prepare):
        env = {**os.environ, **variables}
        return subprocess.Popen([sys.executable, *program], cwd=folder, env=env, preexec_fn=prepare, stdout=-1)

    def run(*folders, unguarded=False):
        before = contents(home)
        program = ["train.py", ".", "link", *(str(home / each) for each in folders)]
        process, remark = protection.start(launch, program, str(scratch), str(scratch / "shared"), unguarded)
        said = process.communicate()[0].decode().split()
        assert contents(home) == before
        return said, remark

    return run


def test_an_overlay_lets_every_change_seem_to_happen(attempt):
    said, remark = attempt("elsewhere")
    if remark:
        pytest.skip("needs mount namespaces")
    assert said == ["changed"] * 3


@pytest.mark.skipif(sys.platform != "linux" or not landlock.version(), reason="needs Landlock")
def test_without_an_overlay_only_a_copy_can_be_changed(attempt, monkeypatch):
    monkeypatch.setattr(overlay, "enter", refuse)
    assert attempt("elsewhere")[0] == ["changed", "refused", "refused"]


def test_with_neither_it_runs_only_if_asked_and_then_in_a_copy(attempt, monkeypatch):
    monkeypatch.setattr(overlay, "enter", refuse)
    monkeypatch.setattr(landlock, "version", lambda: 0)
    with pytest.raises(Trouble, match="--unguarded"):
        attempt()
    assert attempt(unguarded=True)[0] == ["changed"] * 2
