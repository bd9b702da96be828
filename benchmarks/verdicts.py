"""How often `check` calls a program clean that fails without compat_shims, before `fix` and after it."""

import json
import subprocess
import tempfile
from pathlib import Path
from typing import Dict, Iterator, List, Set

from benchmarks.figures import Figure
from tests.support import programs, stacks

_TUTORIALS = stacks.ROOT / "tests" / "tools" / "tutorials"


def called_clean(scratch: Path) -> Iterator[Figure]:
    every = [each for each in programs.every_program() if programs.PROGRAMS not in each.parents]
    failing = [each for each in every if not programs.header(each)["fails"].startswith("never")]
    for title, originals in [("programs", failing), ("tutorials", sorted(_TUTORIALS.glob("*.py")))]:
        files = [programs.copy_of(each, scratch / title / str(number)) for number, each in enumerate(originals)]
        yield _figure(f"{title} that check calls clean and that fail", files, scratch)
        for stack, own in _by_stack(files).items():
            _command(stack, own, scratch, "fix", "--write")
        yield _figure("the same after fix --write", files, scratch)


def _figure(name: str, files: List[Path], scratch: Path) -> Figure:
    reported: Set[Path] = set()
    for stack, own in _by_stack(files).items():
        findings = json.loads(_command(stack, own, scratch, "check", "--json"))["findings"]
        # A finding may be in a module that the program imports.
        reported.update(*(Path(each["file"]).parents for each in findings if each["category"] != "note"))
    clean = [file for file in files if file.parent not in reported]
    wrong = [file.stem for file in clean if _fails(file)]
    return Figure(name, len(wrong), detail="; ".join([f"{len(clean)} of {len(files)} are called clean", *wrong]))


def _by_stack(files: List[Path]) -> Dict[str, List[Path]]:
    grouped: Dict[str, List[Path]] = {}
    for file in files:
        grouped.setdefault(_stack(file), []).append(file)
    return grouped


def _stack(file: Path) -> str:
    return programs.header(file)["stack"].split()[0]


def _command(stack: str, files: List[Path], scratch: Path, *arguments: str) -> str:
    needs = {need for file in files for need in programs.header(file).get("needs", "").split()}
    env = programs.environment(scratch, *(stacks.library_folder(need, stack) for need in sorted(needs)))
    command = [str(stacks.interpreter(stack)), "-m", "compat_shims", *arguments, *map(str, files)]
    done = subprocess.run(command, env=env, capture_output=True, text=True)
    if "Traceback" in done.stderr:
        raise SystemExit(done.stderr)
    return done.stdout


def _fails(file: Path) -> bool:
    with tempfile.TemporaryDirectory() as scratch:
        return programs.run(file, _stack(file), scratch, shimmed=False).returncode != 0
