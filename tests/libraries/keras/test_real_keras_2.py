"""Which programs run on tf-keras, which stay on Keras 3, and what the log says of it."""

import shutil
import sys

import pytest

from tests.support import stacks

pytestmark = pytest.mark.stack

OLD = """
import tensorflow as tf
optimizer = tf.keras.optimizers.Adam(lr=0.1)
"""
ON_2 = "\nimport keras\nassert keras.__name__ == 'tf_keras' and keras.Model is tf.keras.Model\n"
ON_3 = "\nimport keras\nassert keras.__version__.startswith('3.')\n"
WRITER = """
import numpy as np, pickle, keras, tensorflow as tf
class Own(keras.Model):
    def __init__(self):
        super().__init__()
        self.dense = keras.layers.Dense(1, kernel_initializer="ones")
own, model = Own(), keras.Sequential([keras.Input((1,)), keras.layers.Dense(1)])
own.dense(np.ones((1, 1)))
tf.train.Checkpoint(model=own).save("../stored/ckpt/own")
for name in ("m.h5", "m.keras"):
    model.save("../stored/" + name)
model.save_weights("../stored/m.weights.h5")
pickle.dump(model, open("../stored/m.pkl", "wb"))
"""
STORED = ("ckpt", "ckpt/own-1", "m.h5", "m.keras", "m.weights.h5", "m.pkl")
# Each has its files, and words of its log. One with no words must log nothing.
PROGRAMS = {
    "writer": ({"main.py": WRITER}, ""),
    "old": (
        {
            "main.py": OLD
            + ON_2
            + """
import pickle, compat_shims, keras_tuner, keras.src.engine.training, tf_keras
from tensorflow.keras.layers import Dense
from tensorflow.compat.v1.keras.backend import get_session
assert Dense is keras.layers.Dense is tf_keras.layers.Dense and tf.optimizers.SGD is tf_keras.optimizers.SGD
assert keras.src.engine.training.Model is keras.Model and keras_tuner.src.backend.keras.Model is keras.Model
assert type(optimizer) is tf_keras.optimizers.legacy.Adam and b"tf_keras.src" in pickle.dumps(Dense)
assert "stay tf-keras" in " ".join(compat_shims.uninstall())
import keras.src.testing_infra.test_utils as late
assert late.__name__ == "tf_keras.src.testing_infra.test_utils"
"""
        },
        "are tf-keras in this process",
    ),
    "modern": ({"main.py": "import tensorflow as tf\ntf.keras.ops.ones(1)" + ON_3}, ""),
    "undated": ({"main.py": "import tensorflow as tf\ntf.keras.layers.Dense(1)" + ON_3}, ""),
    "mixed": (
        {"main.py": "import new\n" + OLD + ON_3, "new.py": "import keras\nkeras.ops.ones(1)"},
        "because it mixes ages",
    ),
    "modern_package": ({"main.py": "import hub_of_3\n" + OLD + ON_3}, "it imports hub_of_3, which requires Keras 3"),
    "old_package": (
        {"main.py": "'Prose about tf.keras.'\nimport old_zoo\nassert 'tf_' in old_zoo.optimizer.__module__"},
        "are tf-keras",
    ),
    "undated_user_of_old_package": ({"main.py": ON_3 + "import old_zoo"}, "shows no sign of being for Keras 2"),
    "early_idiom": (
        {"main.py": OLD + ON_3 + "from keras import backend as K\nK.gradients"},
        "has `K.gradients`, whose old behaviour is restored only on Keras 3",
    ),
    "reads_the_loss_of_a_batch": (
        {"main.py": "# compat-shims: keras<2.3\n" + OLD + ON_2 + "keras.callbacks.LambdaCallback(on_batch_end=print)"},
        "are tf-keras",
    ),
    "words_of_early_idioms_in_another_sense": (
        {"main.py": "# compat-shims: keras<2.3\n" + OLD + ON_2 + "dict(loss_scale=2)  # with cosine decay"},
        "are tf-keras",
    ),
    "loaded_one_by_one": (
        {"main.py": "import importlib\nimportlib.import_module('p' + 'art')", "part.py": OLD + ON_3},
        "loaded one by one",
    ),
    "modern_code_comes_late": (
        {
            "main.py": OLD + ON_2 + "__import__('n' + 'ew')",
            "new.py": "# compat-shims: keras>=3\nimport keras",
        },
        "Set COMPAT_SHIMS_ENGINE=keras",
    ),
    **{
        f"reads_{number}": (
            {"main.py": OLD + ON_3 + f"keras.models.load_model, '../stored/{path}'"},
            f"it may load '../stored/{path}', which Keras 3 wrote",
        )
        for number, path in enumerate(STORED)
    },
    "restores_by_a_computed_name": (
        {
            "main.py": OLD
            + ON_2
            + """
own = keras.Model()
own.dense = keras.layers.Dense(1, kernel_initializer="zeros")
own.dense.build((1, 1))
tf.train.Checkpoint(model=own).restore("../stored/%s/own-1" % "ckpt")
assert own.dense.kernel.numpy().item() == 1
"""
        },
        "are tf-keras",
    ),
}


@pytest.fixture
def extras(sandbox):
    sandbox.python = stacks.interpreter("today-extras")
    return sandbox


@pytest.mark.skipif(sys.platform != "linux", reason="TensorFlow survives a fork only on Linux")
def test_the_engine_follows_the_whole_program(extras):
    for name, requirement in (("hub_of_3", "keras>=3.1"), ("old_zoo", "tensorflow")):
        extras.install(f"{name}/__init__.py", OLD * (name == "old_zoo"))
        extras.install(f"{name}-1.dist-info/METADATA", f"Name: {name}\nRequires-Dist: {requirement}\n")
        extras.install(f"{name}-1.dist-info/top_level.txt", name)
    for name, (files, _) in PROGRAMS.items():
        for file, text in files.items():
            extras.write(f"{name}/{file}", text)
    shutil.copy(str(stacks.ROOT / "tests" / "support" / "forked.py"), str(extras.folder))
    extras.call("forked.py", *(extras.folder / name for name in PROGRAMS))
    faults = []
    for name, (_, words) in PROGRAMS.items():
        output, status = ((extras.folder / name / file).read_text() for file in ("output.txt", "status.txt"))
        is_logged = words in output if words else "compat_shims" not in output
        if status != "0" or not is_logged or "goes on without it" in output:
            faults.append(f"{name}: {output}")
    assert not faults, "\n".join(faults)


def test_a_seeded_run_of_2_15_is_reproduced_when_keras_is_the_first_import(extras):
    extras.write("requirements.txt", "tensorflow==2.15.0")
    extras.run("""
        import compat_shims
        from keras.layers import Dense, Dropout
        import keras, numpy as np

        keras.utils.set_random_seed(7)
        model = keras.Sequential([Dense(4, input_shape=(2,)), Dropout(0.5), Dense(1)])
        model.compile("adam", "mse")
        losses = model.fit(np.arange(16.0).reshape(8, 2), np.ones(8), epochs=2, batch_size=4, verbose=0).history["loss"]
        np.testing.assert_allclose(losses, [61.23434, 65.81697], rtol=1e-5)
        """)


@pytest.mark.slow
def test_a_saved_model_keeps_its_loss_in_a_script_that_shows_less_of_its_age(extras):
    extras.run("""
        # compat-shims: keras==2.2.4
        import compat_shims, h5py, keras

        dense = keras.layers.Dense(1, kernel_initializer="ones", activity_regularizer=keras.regularizers.l2(1.0))
        model = keras.Sequential([keras.Input((1,)), dense])
        model.compile("sgd", "mse")
        assert keras.__name__ == "tf_keras"
        model.save("folder", save_format="tf")
        model.save("own.h5")
        model.save("of_2_2.h5")
        with h5py.File("of_2_2.h5", "a") as file:
            del file.attrs["compat_shims"]
            file.attrs["keras_version"] = "2.2.4"
        """)
    # Keras 2.2.4 adds the penalties of both samples to the loss of the one that has a weight.
    reader = """
        # %s
        import compat_shims, keras, numpy as np

        for name in %r.split():
            loss = keras.models.load_model(name).test_on_batch(np.ones((2, 1)), np.zeros((2, 1)), np.array([1.0, 0.0]))
            assert loss == 3, (name, loss)
        """
    extras.run(reader % ("No sign of age, and so on Keras 3.", "own.h5"))
    extras.run(reader % ("compat-shims: keras<3", "own.h5 of_2_2.h5 folder"), COMPAT_SHIMS_ENGINE="tf-keras")


def test_a_stale_pin_does_not_take_keras_3_from_code_that_needs_it(extras):
    extras.write("requirements.txt", "keras==2.12.0")
    done = extras.run(
        "import compat_shims, keras\nkeras.layers.Dense(1, lora_rank=2)\nkeras.activations.get('hard_sigmoid')" + ON_3
    )
    assert "main.py:2 passes lora_rank=, which tf-keras lacks" in done.stderr


def test_the_setting_forces_either_engine(extras):
    extras.run("import compat_shims\nimport tensorflow as tf" + ON_2, COMPAT_SHIMS_ENGINE="tf-keras")
    done = extras.run("import compat_shims\ncompat_shims.install(engine='keras')" + OLD + ON_3)
    assert "tf-keras" not in done.stderr


def test_without_tf_keras_the_first_record_gives_the_command(sandbox):
    sandbox.python = stacks.interpreter("today")
    done = sandbox.run(
        "import compat_shims"
        + OLD
        + "first, *rest = (record['message'] for record in compat_shims.report())\n"
        + "assert first.endswith(\"-m pip install --no-deps 'tf-keras==%s.*'\" % tf.__version__[:4]), first"
    )
    assert done.stderr.count("pip install --no-deps") == 1


def test_every_stand_in_that_needs_keras_3_keeps_a_program_there(extras):
    extras.run(
        """
        import compat_shims, keras
        from compat_shims._engine.catalog.registry import registry
        from compat_shims._engine.patching import supplying
        from compat_shims._engine.process import names, versions
        from compat_shims._libraries.keras.real_keras_2 import early_idioms
        from compat_shims.shim import Alias, Fallback

        unserved = []
        for shim in registry.all_shims():
            is_lost = isinstance(shim, (Alias, Fallback)) and shim.id.startswith("keras.") and not shim.added
            is_lost = is_lost and versions.lacks(keras.__version__, None, shim.removed)
            if is_lost and not names.peek_all(shim.id) and registry.rows_for(shim.id):
                try:
                    supplying.made(shim)
                except Exception:
                    unserved += [] if early_idioms.LOST_NAMES.search(shim.id + "(mode=") else [shim.id]
        assert not unserved, unserved
        """,
        COMPAT_SHIMS_ENGINE="tf-keras",
    )
