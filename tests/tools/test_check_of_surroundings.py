"""`check` on code that is sound in itself, and fails because of a file that it loads or a package beside it."""

import json
import shutil

import pytest

from tests.support import programs, stacks

pytestmark = pytest.mark.stack
KERAS = programs.LIBRARIES / "keras" / "programs"
LOADERS = {
    "new_archive": 'keras.models.load_model("saved/graph.keras")',
    "new_hdf5": 'folder = "saved"\nkeras.models.load_model(os.path.join(folder, "graph.h5"))',
    "new_weights": 'model = keras.Sequential()\nmodel.load_weights(f"saved/{os.sep}trained.weights.h5")',
    "old_archive": 'keras.models.load_model("tf%d.keras" % int(input()))',
    "old_hdf5": 'keras.models.load_model("tf215.h5")',
    "damaged": 'keras.models.load_model("damaged.keras")',
    "absent": 'path = path\nkeras.models.load_model(path + "/absent.keras")',
}


def reported(sandbox, stack, *others):
    sandbox.python = stacks.interpreter(stack)
    findings = json.loads(sandbox.command("check", "--json", ".", *others, status=1).stdout)["findings"]
    return {(each["file"].rpartition("/")[2][:-3], each["name"], each["category"]) for each in findings}


@pytest.fixture
def loaders(sandbox):
    shutil.unpack_archive(str(KERAS / "newer_files/data/plain.tar.xz"), str(sandbox.folder / "saved"))
    for name in ("tf215.keras", "tf215.h5"):
        shutil.copy(str(KERAS / "layers/data" / name), str(sandbox.folder))
    sandbox.write("damaged.keras", (sandbox.folder / "tf215.keras").read_bytes()[:500])
    for name, text in LOADERS.items():
        sandbox.write(name + ".py", "import os\nimport keras\n" + text)
    return sandbox


def test_on_keras_3(loaders):
    tuner = programs.LIBRARIES / "keras_tuner/programs/other_releases/pickles_and_keras_2_models.py"
    found = reported(loaders, "today-extras", tuner)
    assert {each for each in found if each[0] in LOADERS} == {
        ("old_archive", "load_model", "unknown"),
        ("old_hdf5", "load_model", "unknown"),
    }
    assert (tuner.stem, "keras_tuner.Tuner.keras_2_models", "shim") in found


def test_on_keras_2(loaders):
    assert reported(loaders, "tf215") == {
        ("new_archive", "load_model", "unknown"),
        ("new_hdf5", "load_model", "unknown"),
        ("new_weights", "load_weights", "unknown"),
        ("damaged", "load_model", "note"),
        ("absent", "load_model", "note"),
    }


def test_beside_a_newer_pyyaml_and_numpy(sandbox):
    program = programs.LIBRARIES / "tensorflow/programs/dependency_drift/yaml_and_pickled_data.py"
    sandbox.write("standalone.py", "import keras\nkeras.models.model_from_yaml(input())")
    sandbox.write("bundled.py", "import tensorflow as tf\ntf.keras.models.model_from_yaml(input())")
    sandbox.write("asks_for_pickles.py", "import tensorflow as tf\ntf.keras.datasets.imdb.load_data()")
    assert reported(sandbox, "tf115", program) == {
        ("standalone", "keras.yaml_loader", "shim"),
        ("bundled", "tf.keras.yaml_loader", "shim"),
        (program.stem, "keras.datasets.imdb.load_data", "shim"),
    }
