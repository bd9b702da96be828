"""Whether `compare` agrees on the sample programs, and what it finds when one shim at a time is skipped."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any, Dict, Iterator, List, Set, Tuple

from benchmarks.figures import Figure
from compat_shims._tools.compare.suspects import is_silent
from compat_shims._tools.describing import every_shim
from tests.support import programs, stacks

Outcome = Dict[str, Any]
# The samples use few shims that change a number without an error.
MANY_MEANINGS = Path(__file__).with_name("many_meanings.py")
_WITHOUT_THE_RACE = stacks.ROOT / "tests" / "code_bases" / "for_drivers" / "without_the_race.py"


def on_the_samples(scratch: Path) -> Iterator[Figure]:
    samples = [each for each in sorted(programs.SAMPLES.glob("*/*.py")) if each != programs.ONLY_WARNED]
    outcomes = {sample: _first_comparison(sample, scratch) for sample in samples}
    compared = {sample: each for sample, each in outcomes.items() if "recorded nothing" not in (each["reason"] or "")}
    others = ", ".join(sample.stem for sample, each in compared.items() if each["verdict"] != "agree")
    agreeing = {sample: each for sample, each in compared.items() if each["verdict"] == "agree"}
    detail = f"of {len(compared)}, and {len(samples) - len(compared)} more run no model" + (
        others and "; not " + others
    )
    yield Figure("samples on which compare agrees", len(agreeing), at_least=len(compared), detail=detail)
    yield from _with_shims_skipped(agreeing, scratch)


def _with_shims_skipped(agreeing: Dict[Path, Outcome], scratch: Path) -> Iterator[Figure]:
    """A skipped shim has made a difference if the sample's own assertions fail, or `compare` says so."""
    outcome = _first_comparison(MANY_MEANINGS, scratch)
    assert outcome["verdict"] == "agree", outcome
    chosen = _trials(agreeing)
    chosen += [trial for trial in _trials({MANY_MEANINGS: outcome}) if trial[1] not in {shim for _, shim in chosen}]
    trials = [(sample, shim, _compare(sample, scratch, skip=shim)) for sample, shim in chosen]
    made = [trial for trial in trials if trial[2]["verdict"] == "differ" or "AssertionError" in json.dumps(trial[2])]
    missed = [f"{shim} in {sample.stem}" for sample, shim, outcome in made if not _is_located(sample, shim, outcome)]
    detail = f"{len(made) - len(missed)} of {len(made)}, in {len(trials)} trials" + "".join(
        "; not " + x for x in missed
    )
    yield Figure("share of differences caught and located", 1 - len(missed) / len(made), at_least=0.95, detail=detail)


def _trials(agreeing: Dict[Path, Outcome]) -> List[Tuple[Path, str]]:
    """Each shim that changes a meaning, with the sample whose description has most in common with its own."""
    trials = []
    for shim in filter(is_silent, every_shim()):
        words = _words(f"{shim.id} {shim.reason}")
        users = [sample for sample, outcome in agreeing.items() if shim.id in outcome["shims"]]
        shared = {each: len(words & _words(each.stem + " " + each.read_text().split('"""')[1])) for each in users}
        trials += [(max(users, key=shared.__getitem__), shim.id)] if users else []
    return list(dict.fromkeys(trials))


def _words(text: str) -> Set[str]:
    return set(re.findall(r"[a-z]{4,}", text.lower()))


def _is_located(sample: Path, shim: str, outcome: Outcome) -> bool:
    """The report has to give a line of the program, and the shim. Where an assertion knows the line, it is that one."""
    if outcome["verdict"] != "differ" or outcome["difference"]["file"] != sample.name:
        return False
    known = re.findall(r"AssertionError: other numbers in line (\d+)", json.dumps(outcome))
    is_the_line = not known or int(known[0]) == outcome["difference"]["line"]
    return is_the_line and shim in [each["id"] for each in outcome["suspects"]]


def _first_comparison(sample: Path, scratch: Path) -> Outcome:
    work = scratch / sample.stem
    work.mkdir()
    shutil.copy(sample, work)
    if (sample.parent / "data").is_dir():
        shutil.copytree(sample.parent / "data", work / "data")
    reference = stacks.interpreter(programs.header(sample)["reference"])
    if sample == MANY_MEANINGS:
        command = [reference, _WITHOUT_THE_RACE, sample.name]
        subprocess.run(command, cwd=work, env=programs.hurried_environment(scratch), check=True)
    recorded = _command(sample, scratch, "--reference", str(reference), "--record", "run.npz")
    return _compare(sample, scratch) if "recorded" in recorded else recorded


def _compare(sample: Path, scratch: Path, skip: str = "") -> Outcome:
    outcome = _command(sample, scratch, "--against", "run.npz", skip=skip)
    print(sample.stem, skip and "without " + skip, outcome["verdict"], file=sys.stderr, flush=True)
    return outcome


def _command(sample: Path, scratch: Path, *options: str, skip: str = "") -> Outcome:
    python = stacks.interpreter(programs.header(sample)["stack"].split()[0])
    done = subprocess.run(
        [str(python), "-m", "compat_shims", "compare", "--json", *options, sample.name],
        cwd=scratch / sample.stem,
        env=dict(programs.hurried_environment(scratch), COMPAT_SHIMS_SKIP=skip),
        stdout=subprocess.PIPE,
    )
    return json.loads(done.stdout)
