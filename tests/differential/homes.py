"""The three homes, their recorded values, and running the probes for one of them."""

import json
import re
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import NamedTuple

from tests.support import programs

HERE = Path(__file__).parent
SECONDS = 3600
# All else runs eagerly where it can. Keras 2.15's Nadam took other steps in a graph, where programs ran it.
DEPENDS_ON_TRACING = r"^optimizers\.(experimental\.)?Nadam"


class Home(NamedTuple):
    name: str
    stack: str
    era: str
    is_standalone: bool = False

    @property
    def file(self):
        return HERE / "values" / f"{self.name}.json"

    @property
    def source(self):
        """Of `home.py`, from which the probes take their Keras."""
        line = "import keras" if self.is_standalone else "from tensorflow import keras"
        return f"{line}\n\nLayer = keras.layers.Layer\nHAS_ARCHIVES = {self.stack == 'tf215'}\n"


HOMES = {
    home.name: home
    for home in [
        Home("keras224", "tf115", "keras==2.2.4 tensorflow==1.15.5", is_standalone=True),
        Home("tf115", "tf115", "keras==2.2.4 tensorflow==1.15.5"),
        Home("tf215", "tf215", "keras==2.15.0 tensorflow==2.15.1"),
    ]
}


def recorded(home):
    return json.loads(home.file.read_text())


def _probe(home, python, launcher, variables, **request):
    with tempfile.TemporaryDirectory() as scratch:
        work = Path(shutil.copytree(HERE / "probes", Path(scratch, "work")))
        (work / "home.py").write_text(home.source)
        (work / "request.json").write_text(json.dumps({**request, "has_submodules": not home.is_standalone}))
        # Tensors this small gain nothing from threads.
        threads = dict.fromkeys(("TF_NUM_INTRAOP_THREADS", "TF_NUM_INTEROP_THREADS", "OMP_NUM_THREADS"), "1")
        done = subprocess.run(
            [str(python), *launcher, "main.py", "request.json", "answer.json"],
            cwd=work,
            env={**programs.hurried_environment(scratch), **threads, **variables},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            errors="replace",
            timeout=SECONDS,
        )
        assert done.returncode == 0, done.stdout[-5000:]
        answer = json.loads((work / "answer.json").read_text())
        return {**answer, "log": json.loads((work / "log.json").read_text()) if launcher else []}


def run_shimmed(home, python, only="", eagerly=True, engine=""):
    """The cases that worked at home, with the home's era stated."""
    values, launcher = recorded(home), ["-m", "compat_shims", "run", "--report", "log.json"]
    request = {"names": values["names"], "cases": list(values["cases"]), "filter": only}
    request["traced"] = DEPENDS_ON_TRACING if eagerly else ""
    return _probe(home, python, launcher, {"COMPAT_SHIMS_ERAS": home.era, "COMPAT_SHIMS_ENGINE": engine}, **request)


def record(home, python, only=""):
    """Write the home's values, and return what failed there. That has no meaning to keep, and is left out."""
    answer = _probe(home, python, [], {}, names=None, cases=None, filter=only, traced=DEPENDS_ON_TRACING)
    before = recorded(home)["cases"] if only and home.file.exists() else {}
    cases, failures = {key: facts for key, facts in before.items() if not re.search(only, key)}, {}
    for key, facts in answer["cases"].items():
        failed = {fact: value["error"] for fact, value in facts.items() if isinstance(value, dict)}
        failures.update({f"{key}:{fact}": error for fact, error in failed.items()})
        if len(failed) < len(facts) and "made" not in failed:
            cases[key] = {fact: value for fact, value in facts.items() if fact not in failed}
    home.file.write_text(f'{{"names":{_one_a_line(answer["names"])},\n"cases":{_one_a_line(cases)}}}\n')
    return failures


def _one_a_line(table):
    rows = (f"{json.dumps(key)}:{json.dumps(table[key], separators=(',', ':'))}" for key in sorted(table))
    return "{\n" + ",\n".join(rows) + "\n}"
