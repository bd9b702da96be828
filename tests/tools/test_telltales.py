"""`check` on programs that show no age, and whether it has a way to see each shim."""

import json
import re
from pathlib import Path

import pytest

from compat_shims._engine.catalog.registry import registry
from compat_shims.shim import Adapt, Patch, Rescue, Step, Telltale
from tests.support import programs, stacks
from tests.tools.out_of_sight import FOUND_OTHERWISE, ONLY_AT_RUN_TIME

START, *PARTS = re.split(r"(?m)^## (.+)\n", (Path(__file__).parent / "idioms.txt").read_text(encoding="utf-8"))
# A heading has a name, and then what the finding is called.
IDIOMS = [(*heading.partition(" ")[::2], START + text) for heading, text in zip(PARTS[::2], PARTS[1::2])]
ON_OTHER_STACKS = r"keras\.optimizers\.graph_mode|.*\.(yaml_loader|load_data|keras_2_models)"
EACH_IN_A_FORK = """
import os, runpy, sys
import tensorflow
for file in sys.argv[1:]:
    if not os.fork():
        try:
            runpy.run_path(file)
        except BaseException:
            os._exit(1)
        os._exit(0)
    print("\\n" + file, "fails" if os.wait()[1] else "passes", flush=True)
"""


@pytest.fixture
def catalog():
    registry.load_all()
    return registry


@pytest.fixture
def today(sandbox):
    sandbox.python = stacks.interpreter("today")
    for name, _, text in IDIOMS:
        sandbox.write(name + ".py", text)
    return sandbox


def shows_itself(shim):
    """Through its keywords, the age of the only code that it acts on, or another shim that it waits for."""
    fields = vars(shim)
    is_silent_change = fields.get("silent") and fields.get("changed")
    is_for_old_code = fields.get("for_old_code") or fields.get("written_before") or "old" in fields.get("of", "")
    return any(map(fields.get, ["renamed", "keywords", "armed_by"])) or is_silent_change or is_for_old_code


def test_each_shim_is_visible_to_check_or_is_declared_not_to_be(catalog):
    told = {each.id for each in catalog.entries(Telltale)}
    shims = [shim for kind in (Adapt, Patch, Rescue, Step) for shim in catalog.entries(kind)]
    rest = {shim.id for shim in shims if shim.id not in told and not shows_itself(shim)}
    rows = [*FOUND_OTHERWISE, *ONLY_AT_RUN_TIME]
    assert not {id for id in rest if not any(re.fullmatch(row, id) for row in rows)}, "see out_of_sight.py"
    assert not [row for row in rows if not any(re.fullmatch(row, id) for id in rest)]


def test_each_telltale_has_a_shim_and_an_idiom(catalog):
    told = {each.id for each in catalog.entries(Telltale)}
    assert told <= {shim.id for shim in catalog.all_shims()}
    others = told - {finding for _, finding, _ in IDIOMS} - {"google.protobuf.generated_code"}
    assert not [id for id in others if not re.fullmatch(ON_OTHER_STACKS, id)]


@pytest.mark.stack
def test_each_idiom_is_found_and_its_modern_form_is_not(today):
    protobuf = programs.LIBRARIES / "protobuf" / "programs" / "generated_code" / "old_generated_code.py"
    pickled = programs.LIBRARIES / "jax" / "programs" / "array_types" / "pickled_parameters.py"
    findings = json.loads(today.command("check", "--json", ".", protobuf, pickled, status=1).stdout)["findings"]
    found = {(Path(each["file"]).stem, each["name"]) for each in findings if each["category"] != "note"}
    assert not {(name, finding) for name, finding, _ in IDIOMS if finding} - found
    assert not {name for name, finding, _ in IDIOMS if not finding} & {name for name, _ in found}
    assert ("labels_pb2", "google.protobuf.generated_code") in found
    assert "pickled_parameters" in dict(found)


@pytest.mark.stack
@pytest.mark.slow
def test_the_idioms_really_fail_and_the_modern_forms_run(today):
    output = today.call("-c", EACH_IN_A_FORK, *(name + ".py" for name, _, _ in IDIOMS)).stdout
    outcomes = dict(re.findall(r"(?m)^(\w+)\.py (fails|passes)$", output))
    assert outcomes == {name: "fails" if finding else "passes" for name, finding, _ in IDIOMS}


@pytest.mark.stack
@pytest.mark.slow
def test_what_fix_rewrites_runs_and_the_modern_forms_stay(today):
    today.command("fix", "--write", ".", status=1)
    changed = [name for name, _, text in IDIOMS if (today.folder / f"{name}.py").read_text(encoding="utf-8") != text]
    output = today.call("-c", EACH_IN_A_FORK, *(name + ".py" for name in changed)).stdout
    assert len(changed) > 40 and not {name for name, finding, _ in IDIOMS if not finding}.intersection(changed)
    assert re.findall(r"(?m)^(\w+)\.py passes$", output) == changed
