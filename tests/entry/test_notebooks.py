import pytest

from tests.support import stacks
from tests.support.kernels import kernel

SHOW = "print(fl.maths.keep(0.75))"


def test_eras_are_decided_cell_by_cell(fake):
    with kernel(fake) as run:
        assert run("import shims_on\nimport fakelib as fl") == ""
        assert run(SHOW) == "0.25\n"
        old = run(SHOW + "\nfl.many_1;")
        assert "0.75\n" in old and "The code is for fakelib<1.5" in old
        assert run(SHOW) == "0.75\n"
        assert run("fl.maths.modern()\n" + SHOW) == "0.25\n"
        assert run("# compat-shims: fakelib<1.5\n" + SHOW) == "0.75\n"
        assert run("try:\n    fl.old_name\nexcept AttributeError:\n    print('absent')") == "absent\n"


def test_the_extension_loads_and_unloads(sandbox):
    use = "import os\nos.environ['COLAB_TPU_ADDR'];"
    with kernel(sandbox) as run:
        assert run("%load_ext compat_shims") == ""
        assert "uses COLAB_TPU_ADDR" in run(use)
        run("%unload_ext compat_shims")
        assert run(use) == "'COLAB_TPU_ADDR'"
        run("%load_ext compat_shims")
        assert run(use) == ""


def test_a_late_start_says_to_restart(sandbox):
    sandbox.install("jax/__init__.py", "__version__ = '0.4.13'")
    with kernel(sandbox) as run:
        run("import jax")
        assert "restart the kernel" in run("%load_ext compat_shims")


@pytest.mark.stack
def test_a_tensorflow_1_notebook_on_todays_tensorflow(sandbox):
    sandbox.python = stacks.interpreter("today")
    with kernel(sandbox) as run:
        run("%load_ext compat_shims\nimport tensorflow as tf")
        run("x = tf.placeholder(tf.float32, [None])")
        run("kept = tf.nn.dropout(x, 0.8)")
        assert "1.25" in run("with tf.Session() as session:\n    print(session.run(kept, {x: [1] * 99}).max())")
    with kernel(sandbox) as run:
        run("import compat_shims\nimport tensorflow as tf")
        run("w = tf.Variable(2.0)")
        assert "restart" in run("x = tf.placeholder(tf.float32)\nprint(tf.Session().run(w * x, {x: 3}))").lower()


def test_a_function_of_an_earlier_cell_counts_once_a_cell_calls_it(fake):
    with kernel(fake) as run:
        run("import shims_on\nimport fakelib as fl")
        assert run("def old():\n    return fl.many_1\n" + SHOW) == "0.25\n"
        assert "0.75\n" in run(SHOW + "\nold();")


def test_what_a_cell_installs_dates_the_cells_after_it(fake):
    with kernel(fake) as run:
        run("import shims_on\nimport fakelib as fl")
        run("if False:\n    !pip install fakelib==1.2")
        assert "0.75\n" in run(SHOW)
