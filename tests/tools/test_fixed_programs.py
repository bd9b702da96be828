"""Programs that `fix` has freed give the numbers of their own stacks, with no compat_shims."""

import json
import shutil

import pytest

from tests.support import programs, stacks

pytestmark = pytest.mark.stack
OWN = sorted((stacks.ROOT / "tests" / "tools" / "programs").glob("*.py"))
# Each runs in a fork of one process, which imports TensorFlow once and cannot import us.
EACH_IN_A_FORK = """
import os, runpy, sys, traceback
import tensorflow
sys.modules["compat_shims"] = None
for file in sys.argv[1:]:
    if not os.fork():
        os.chdir(os.path.dirname(file))
        sys.path[0] = os.getcwd()
        try:
            runpy.run_path(file, run_name="__main__")
        except BaseException:
            traceback.print_exc()
            os._exit(1)
        os._exit(0)
    if os.wait()[1]:
        sys.exit(file + " failed")
"""


def samples(names):
    return [programs.SAMPLES / (name + ".py") for name in names.split()]


def fix_and_run(sandbox, stack, originals, *options):
    sandbox.python = stacks.interpreter(stack)
    # Our own programs share a folder, and with it a helper module.
    files = [sandbox.write("own/" + each.name, each.read_bytes()) for each in originals if each in OWN]
    files += [programs.copy_of(each, sandbox.folder / each.stem) for each in originals if each not in OWN]
    sandbox.command("fix", "--write", *options, *files, status=1)
    sandbox.call("-c", EACH_IN_A_FORK, *files)
    return files


def test_keras_and_tensorflow_programs(sandbox):
    others = samples("keras/decay_keyword_silently_ignored keras/gan_discriminator_stops_learning")
    others += samples("keras/save_model_to_folder keras/backend_functions_in_loss_and_metric")
    fix_and_run(sandbox, "today", OWN + others)
    again = json.loads(sandbox.command("fix", "--json", ".", status=1).stdout)
    assert again["changes"] == []
    assert not [each for each in again["findings"] if each["category"] in ("shim", "unmendable")]
    assert not [file for file in sandbox.folder.glob("*/*.py") if "compat_shims" in file.read_text()]


@pytest.mark.slow
def test_they_give_the_same_numbers_with_the_shims_still_on(sandbox):
    """Also where tf-keras is installed, to which a half-ported program must not be handed."""
    for file in fix_and_run(sandbox, "today-extras", OWN):
        sandbox.command("run", file)


@pytest.mark.slow
def test_estimators(sandbox):
    fix_and_run(
        sandbox, "today-extras", samples("tf1/canned_estimator_sums_its_loss tf1/estimator_missing_for_model_fn")
    )


@pytest.mark.slow
def test_old_files_open_after_the_move_to_tf_keras(sandbox):
    moved = samples("keras/load_h5_from_keras224 keras/model_from_old_json keras/lstm_gate_default_changed")
    files = fix_and_run(
        sandbox, "today-extras", moved + samples("keras/decay_keyword_silently_ignored"), "--to", "tf-keras"
    )
    assert "from tf_keras.models import load_model" in files[0].read_text()
    assert sandbox.command("fix", "--to", "tf-keras", ".", status=1).stdout == ""


@pytest.mark.slow
def test_a_program_moves_whole_or_not_at_all(sandbox):
    sandbox.python = stacks.interpreter("today-extras")
    sandbox.write("net.py", "from keras.layers.core import Dense")
    sandbox.write("main.py", "import net\nfrom keras.wrappers.scikit_learn import KerasClassifier\nKerasClassifier()")
    sandbox.write("modern.py", "import keras\nkeras.ops.ones(1)")
    done = sandbox.command("fix", "--to", "tf-keras", ".", status=1)
    assert done.stdout == "" and "tf-keras lacks keras.wrappers.scikit_learn" in done.stderr


@pytest.mark.slow
def test_tf_keras_is_offered_with_the_command_that_installs_it(sandbox):
    sandbox.python = stacks.interpreter("today")
    shutil.copy(str(programs.SAMPLES / "keras" / "load_h5_from_tf215.py"), str(sandbox.folder))
    assert "fix --to tf-keras ." in sandbox.command("fix", ".", status=1).stderr
    assert "pip install --no-deps" in sandbox.command("fix", "--to", "tf-keras", ".", status=2).stderr
