import json
import shutil
from pathlib import Path

import pytest

from tests.support import stacks
from tests.tools.compare.test_stored_form import FORMAT_1

pytestmark = pytest.mark.stack
PROGRAMS = Path(__file__).with_name("programs")


def compare(sandbox, stack, *arguments, status=0):
    shutil.copytree(PROGRAMS, sandbox.folder, dirs_exist_ok=True)
    before = sorted(sandbox.folder.rglob("*"))
    sandbox.python = stacks.interpreter(stack)
    outcome = json.loads(sandbox.command("compare", "--json", *arguments, status=status).stdout)
    assert sorted(sandbox.folder.rglob("*")) == before
    return outcome


def slow(*values):
    return pytest.param(*values, marks=pytest.mark.slow)


@pytest.mark.parametrize(
    "reference, stack, program, kinds",
    [
        ("tf115", "today", "sessions.py", "Session.run"),
        ("hk10-jax04", "hk10-today", "haiku_loop.py 0.1", "init, apply"),
        slow("tf115", "today", "standalone_keras.py", "fit, epoch, evaluate, predict, train_on_batch"),
        slow("tf115", "today", "tf_keras_1.py", "fit, epoch, evaluate"),
        slow("tf215", "today", "tf_keras_2.py", "fit, epoch, model call, gradient, optimizer step"),
        slow("tf22", "today-extras", "tf_keras_2.py", "fit, epoch, model call, gradient, optimizer step"),
    ],
)
def test_a_program_full_of_chance_agrees_with_its_reference(sandbox, reference, stack, program, kinds):
    outcome = compare(sandbox, stack, "--reference", stacks.interpreter(reference), *program.split())
    assert (outcome["steps"], list(outcome["calls"])) == (20, kinds.split(", "))


def test_a_stored_recording_agrees_with_its_program(sandbox):
    outcome = compare(sandbox, "today", "--against", FORMAT_1, "old_lstm.py")
    assert outcome["steps"] == 3 and outcome["largest"]["quantity"]["gap"] < 1e-4


def test_a_wrong_port_is_located(sandbox):
    outcome = compare(sandbox, "today", "--against", FORMAT_1, "ported_lstm.py", status=1)
    found = outcome["difference"]
    assert (found["file"], found["line"], found["step"], found["layer"]["name"]) == ("ported_lstm.py", 9, 1, "memory")
    assert "keras.layers.LSTM.gates" in [each["id"] for each in outcome["suspects"]]


@pytest.mark.slow
def test_without_a_reference_the_commands_for_one_are_given(sandbox):
    assert "keras==2.2.4" in compare(sandbox, "today", "old_lstm.py", status=2)["reason"]
