"""Runs one driver: a program that uses a published code base as its users did, and starts with a header.

# title: Some library             its name in the table
# package: some-library==1.2      installed without its dependencies
# source: yes                     optional: its source distribution is unpacked as source/ too, for its tests
# wheel: home                     optional: it or its needs lack a wheel for the later Python, so the home's are used
# needs: six==1.16.0              optional: more packages, also without their dependencies
# home needs: ...                 optional: the same for the home stack alone
# stack needs: ...                optional: the same for the other stack alone
# home: tf115                     where it runs as written
# stack: today                    where it runs with the shims
# runs: Trains and predicts       what the table says was run
# first try: Stopped              what happened before anything was mended for it
"""

import hashlib
import json
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from tests.support import programs, stacks

HERE = Path(__file__).parent
RUNS = stacks.HOME / "code-bases"
SECONDS = 5400


def every_driver():
    return sorted(HERE.glob("programs/*.py"))


def header(driver):
    return dict(re.findall(r"^# ([a-z ]+): (.+)$", driver.read_text(encoding="utf-8").partition("\n\n")[0], re.M))


def log_file(driver, place):
    return RUNS / f"{driver.stem}-{place}.log"


def at_home(driver):
    """The home stack's records, which are kept until the driver changes."""
    text = re.sub(r"(?m)^# (title|runs|first try|stack|stack needs): .*\n", "", driver.read_text(encoding="utf-8"))
    kept = RUNS / f"{driver.stem}-{hashlib.sha256(text.encode()).hexdigest()[:12]}.json"
    if not kept.exists():
        is_keras_2_2 = header(driver)["home"] in ("tf113", "tf115") and re.search(r"(?m)^(import|from) keras\b", text)
        finished, records = _run(driver, "home", ["without_the_race.py"] if is_keras_2_2 else [])
        if not (finished and records):
            raise RuntimeError(f"{driver.name} does not run at home; see {log_file(driver, 'home')}")
        kept.write_text(json.dumps(records))
    return json.loads(kept.read_text())


def with_shims(driver):
    """Whether it ran to its end, and its records."""
    return _run(driver, "stack", ["-m", "compat_shims", "run"])


def _run(driver, place, launcher):
    fields = header(driver)
    stack = fields[place]
    wheels = fields[fields.get("wheel", place)]
    folders = [stacks.library_folder(fields["package"], wheels)]
    folders += [stacks.library_folder(need, stack) for need in fields.get(place + " needs", "").split()]
    folders += [stacks.library_folder(need, wheels) for need in fields.get("needs", "").split()]
    RUNS.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch, log_file(driver, place).open("w") as log:
        work, outcome = Path(scratch, "work"), Path(scratch, "outcome.jsonl")
        work.mkdir()
        outcome.touch()
        shutil.copy(driver, work / "main.py")
        for helper in HERE.glob("for_drivers/*.py"):
            shutil.copy(helper, work)
        if "source" in fields:
            shutil.copytree(stacks.source_folder(fields["package"], fields["home"]), work / "source")
        env = programs.hurried_environment(scratch, *folders)
        if place == "home":
            Path(scratch, "site", "compat_shims").unlink()
        done = subprocess.run(
            [str(stacks.interpreter(stack)), *launcher, "main.py"],
            cwd=work,
            env=dict(env, OUTCOME_FILE=str(outcome)),
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=subprocess.STDOUT,
            timeout=SECONDS,
        )
        return done.returncode == 0, [json.loads(line) for line in outcome.read_text(encoding="utf-8").splitlines()]
