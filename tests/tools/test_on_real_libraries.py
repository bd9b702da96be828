"""`check` and `fix` with today's TensorFlow, Keras and NumPy, on the sample programs."""

import json
import shutil

import pytest

from tests.support import programs, stacks

pytestmark = pytest.mark.stack
SAMPLES = stacks.ROOT / "tests" / "samples"
# Between them, these take every idiom that `fix` rewrites without a helper module.
PORTED = """
    keras/add_weight_name_first keras/experimental_preprocessing_and_legacy_optimizer keras/fit_generator_missing
    keras/history_acc_key_missing keras/keras1_keywords_rejected keras/old_layer_modules_missing
    keras/predict_classes_missing keras/preprocessing_text_missing keras/set_value_on_optimizer_lr
    keras/session_preamble_then_fit keras/stateful_rnn_batch_input_shape
    numpy/collections_abcs_getargspec_and_clock numpy/inf_nan_product_asscalar_removed
""".split()
# These run as they are, but hold a removed name that nothing calls, read a file of an unknown age, or write code.
WITH_OLD_PARTS = """
    uncalled_old_helper_inverts_dropout unused_session_class_stops_files_being_written
    old_h5_weights_crash_on_three_vector_layers
    fix_renames_a_config_field unused_old_file_in_package_ages_modern_module
""".split()


@pytest.fixture
def today(sandbox):
    sandbox.python = stacks.interpreter("today")
    return sandbox


def test_no_failing_program_is_called_clean_and_modern_ones_are(today):
    failing = [path for path in SAMPLES.glob("*/*.py") if programs.header(path)["stack"].startswith("today")]
    modern = [path for path in (programs.PROGRAMS / "harmless").glob("*.py") if path.stem not in WITH_OLD_PARTS]
    report = json.loads(today.command("check", "--json", *failing, *modern, status=1).stdout)
    flagged = {finding["file"] for finding in report["findings"] if finding["category"] != "note"}
    assert flagged == set(map(str, failing))


def test_fixed_programs_run_without_the_shims(today):
    files = [shutil.copy(str(SAMPLES / (name + ".py")), str(today.folder)) for name in PORTED]
    graph = shutil.copy(str(SAMPLES / "tf1" / "where_and_losses_change_shape.py"), str(today.folder))
    today.command("fix", "--write", ".", status=1)
    assert today.command("fix", ".", status=1).stdout == ""
    today.call("-c", "import runpy, sys\nfor file in sys.argv[1:]:\n    runpy.run_path(file)", *files)
    today.call(graph)


def test_a_library_that_another_file_hands_on_is_checked_and_fixed(today):
    today.write("common.py", "import tensorflow as tf")
    script = "from common import *\nw = tf.Variable(2.0)\ns = tf.Session()\ns.run(w.initializer)\nprint(s.run(w))"
    today.write("main.py", script)
    today.command("fix", "--write", ".", status=1)
    assert "s = tf.compat.v1.Session()" in (today.folder / "main.py").read_text()
    assert today.call("main.py").stdout == "2.0\n"


def test_fix_leaves_code_that_an_f_string_prints(today):
    today.write("main.py", "import numpy as np\nprint(f'{np.float(3)=}')\nprint(f'x={np.float(3)}')")
    today.command("fix", "--write", ".", status=1)
    assert "print(f'{np.float(3)=}')\nprint(f'x={float(3)}')" in (today.folder / "main.py").read_text()


def test_a_method_is_reported_though_an_unrelated_class_has_its_name(today):
    own = "class Baseline:\n    def predict_classes(self):\n        pass\nBaseline().predict_classes()\n"
    today.write("main.py", "import keras\n" + own + "keras.Sequential().predict_classes(1)")
    findings = json.loads(today.command("check", "--json", ".", status=1).stdout)["findings"]
    assert [each["line"] for each in findings if each["category"] == "shim"] == [6]


def test_only_what_changes_the_result_is_called_silent(today):
    today.write("keys.py", "import tensorflow as tf\ntf.GraphKeys.OURS = 'ours'")
    today.write(
        "graph.py",
        """
        import keys, tensorflow as tf
        tf.reduce_sum(x, 1), tf.constant(0.1, shape=[3]), tf.transpose(x, [1, 0], name="t"), tf.shape(x)
        tf.reduce_sum(x, keep_dims=True)
        tf.constant([1, 2], shape=[3])
        tf.pad(x, sizes, "CONSTANT", "name")
        tf.nn.embedding_lookup(shards, x)
        tf.reduce_sum(*arguments)
        tf.GraphKeys.OURS
        tf.GraphKeys.NOBODYS
        """,
    )
    today.write(
        "model.py",
        """
        from keras.layers.core import Dense
        model.get_weights(), model.layers[0].get_weights()
        accuracy.get_weights()
        """,
    )
    findings = json.loads(today.command("check", "--json", "graph.py", "model.py", status=1).stdout)["findings"]
    named = [each for each in findings if each["file"] != "keys.py"]
    found = [(each["line"], each["category"]) for each in named if each["category"] != "unknown"]
    assert found[:7] == list(enumerate("shim shim silent silent silent shim unmendable".split(), start=3))
    assert found[7:] == [(1, "shim"), (3, "shim")]


def places(today, file):
    findings = json.loads(today.command("check", "--json", file, status=1).stdout)["findings"]
    return [(each["line"], each["category"]) for each in findings]


def test_layers_whose_defaults_changed_are_found_by_the_era_alone(today):
    today.write(
        "layers.py",
        """
        # compat-shims: keras<2.3
        from keras import layers
        layers.LSTM(1), layers.Dense(1, activation="relu")
        layers.GRU(1, recurrent_activation="sigmoid")
        layers.GRU(1, recurrent_activation="sigmoid", reset_after=True)
        layers.Activation("hard_sigmoid")
        layers.Embedding(3, 1, mask_zero=True), layers.Embedding(3, 1)
        model.compile("sgd", "mse"), model.fit()
        """,
    )
    assert places(today, "layers.py") == [(1, "unknown"), *((line, "silent") for line in (3, 4, 6, 7, 8))]


def test_objects_of_known_class_are_checked_in_code_of_no_age(today):
    today.write(
        "objects.py",
        """
        import os, tensorflow as tf
        model = tf.keras.Sequential()
        mean = tf.keras.metrics.Mean(); mean.reset_states()
        [layer.output_shape for layer in model.layers]
        model.input
        model.output_shape, model.inputs, unknown.output_shape, tf.keras.layers.LSTM(1).reset_states()
        os.environ["COLAB_TPU_ADDR"]
        """,
    )
    assert places(today, "objects.py") == [(line, "shim") for line in (3, 4, 5, 7)]
    today.write(
        "through_v1.py",
        """
        import tensorflow.compat.v1 as tf
        class Best(tf.keras.metrics.Metric):
            def reset_states(self): pass
        tf.keras.Sequential().compile(tf.train.AdamOptimizer(), "mse")
        """,
    )
    assert [each for each in places(today, "through_v1.py") if each[1] != "unknown"] == [(3, "silent"), (4, "shim")]


def test_fix_leaves_a_refused_idiom_that_stops_nothing(today):
    start = "import keras\nimport pytest\n"
    today.write("unused.py", start + "def old():\n    keras.Input(shape=3)\nprint(keras.Input((3,)))")
    today.write("expected.py", start + "with pytest.raises(ValueError):\n    keras.Input(shape=3)")
    today.write("other.py", start + "def train(model):\n    model.fit([[1.0]], [1.0])\ntrain(eval(input()))")
    assert today.command("fix", ".", status=1).stdout == ""


def test_a_model_is_traced_through_several_star_imports(today):
    stars = "from keras.models import *\nfrom keras.layers import *\n"
    today.write("network.py", stars + "def make():\n    return Sequential([Dense(1)])")
    today.write("main.py", "from network import *\nmake().fit_generator(iter([]), steps_per_epoch=1)")
    assert "+make().fit(iter([]), steps_per_epoch=1)" in today.command("fix", ".", status=1).stdout
