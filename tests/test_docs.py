"""The manual's commands are run, and have to print what it shows."""

import re
import shlex
import shutil
import subprocess

import pytest

from compat_shims._entry.cli import COMMANDS
from tests.support import programs, stacks

PAGES = [stacks.ROOT / "README.md", stacks.ROOT / "CHANGELOG.md", *sorted((stacks.ROOT / "docs").glob("*.md"))]
TEXTS = {page: page.read_text(encoding="utf-8") for page in PAGES}
CONSOLE_BLOCK = re.compile(r"(?ms)^(<!-- slow -->\n)?```console\n(.*?)^```")
OLD_PYTHON = "/old/env/bin/python"


def sessions():
    """A page's quick blocks run in order in one folder, and so do its slow ones in another."""
    for page, text in TEXTS.items():
        for is_slow in (False, True):
            typed = "".join(block for mark, block in CONSOLE_BLOCK.findall(text) if bool(mark) == is_slow)
            if typed:
                yield pytest.param(typed, id=page.name + "-slow" * is_slow, marks=[pytest.mark.slow] * is_slow)


def environment_with_commands(scratch):
    folder, python = scratch / "bin", shlex.quote(str(stacks.interpreter("today")))
    folder.mkdir()
    for name, command in [("python", python), ("compat-shims", python + " -m compat_shims")]:
        (folder / name).write_text(f'#!/bin/sh\nexec {command} "$@"\n')
        (folder / name).chmod(0o755)
    environment = programs.hurried_environment(scratch)
    return dict(environment, PATH=f"{folder}:{environment['PATH']}", PYTHONUNBUFFERED="1")


def is_shown(expected, output):
    """Spacing is free, and other text may come between the lines."""
    output, position = " ".join(output.split()), 0
    for piece in re.split(r"\n|\.\.\.", expected):
        position = output.find(" ".join(piece.split()), position)
        if position < 0:
            return False
    return True


@pytest.mark.stack
@pytest.mark.parametrize("typed", list(sessions()))
def test_the_commands_print_what_the_manual_shows(typed, tmp_path):
    work = shutil.copytree(stacks.ROOT / "examples", tmp_path / "work")
    environment = environment_with_commands(tmp_path)
    for step in re.split(r"(?m)^\$ ", typed)[1:]:
        command, _, expected = step.partition("\n")
        if OLD_PYTHON in command:
            command = command.replace(OLD_PYTHON, shlex.quote(str(stacks.interpreter("tf115"))))
        done = subprocess.run(
            command, shell=True, cwd=work, env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
        )
        assert done.returncode in (0, 1) and is_shown(expected, done.stdout), f"{command}\n{done.stdout}"
        assert "Traceback" not in done.stdout or "Error" in expected, f"{command}\n{done.stdout}"


def test_the_commands_and_options_that_the_text_names_exist(sandbox):
    options = {command: set() for command in COMMANDS}
    for page, text in TEXTS.items():
        for command, rest in re.findall(r"(?m)(?:`|^|\$ )compat-shims ([a-z]+)([^`\n]*)", text):
            assert command in COMMANDS, (page.name, command)
            # What follows a script's name is the script's own.
            options[command].update(re.findall(r"--[a-z-]+", rest.partition(".py")[0]))
    for command, named in options.items():
        assert not named or named <= set(re.findall(r"--[a-z-]+", sandbox.command(command, "--help").stdout)), command
    defined = re.findall(r"(?m)^def (\w+)", (stacks.ROOT / "noxfile.py").read_text())
    assert {session for text in TEXTS.values() for session in re.findall(r"nox -s (\w+)", text)} <= set(defined)


def test_the_python_in_the_task_pages_runs(sandbox):
    sandbox.install("mylib.py", "__version__ = '2.0'\nnew_name = 7\ndef train(rate):\n    return rate\n")
    using = {"eras.md": "", "extending.md": "import mylib\nassert (mylib.old_name, mylib.train(rate=4)) == (7, 2)\n"}
    for name, after in using.items():
        blocks = re.findall(r"(?ms)^```python\n(.*?)^```", TEXTS[stacks.ROOT / "docs" / name])
        assert blocks
        sandbox.run("".join(blocks) + after)


def test_links_lead_to_headings():
    for page, text in TEXTS.items():
        for target, anchor in re.findall(r"\]\(([\w./-]*)#([^)]+)\)", text):
            linked = (page.parent / target if target else page).read_text(encoding="utf-8")
            headings = re.findall(r"(?m)^#+ (.*)", linked)
            anchors = [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
            assert anchor in anchors, (page.name, target, anchor)
