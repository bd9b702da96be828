"""The index of tf.contrib, and those of its parts that need no TensorFlow."""

import subprocess
import sys
from importlib.util import find_spec

import pytest

from compat_shims._libraries.tensorflow import contrib
from compat_shims._libraries.tensorflow.contrib import index
from compat_shims._libraries.tensorflow.contrib.training.hparams import HParams, parse_values
from tests.support.stacks import ROOT

TYPES = {"rate": float, "sizes": int, "name": str, "a.b": bool}


def test_the_topic_loads_neither_the_index_nor_any_implementation():
    code = f"import sys, {contrib.__name__}; print(*(m for m in sys.modules if m.startswith('{contrib.__name__}.')))"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=str(ROOT), universal_newlines=True).split()
    parts = sorted(name[len(contrib.__name__) + 1 :] for name in loaded)
    assert parts == ["crf", "cudnn_rnn", "legacy_seq2seq", "rnn", "rows", "seq2seq"]


def test_every_module_that_a_row_names_is_there():
    shims = [*contrib.SHIMS, *map(index.supplier, index.names())]
    references = [each for shim in shims for each in (getattr(shim, "use", None), *getattr(shim, "sources", ()))]
    modules = {each.partition(":")[0] for each in references if each and ":" in each}
    assert len(modules) > 50 and not [module for module in modules if find_spec(module) is None]


def test_an_inner_module_has_the_names_of_its_part():
    inner = index.supplier("tensorflow.contrib.framework.python.ops.reduce_sum_n")
    assert (inner.id, inner.to) == ("tf.contrib.framework.python.ops.reduce_sum_n", ("tf.compat.v1.add_n",))


def test_what_cannot_be_had_is_explained():
    assert index.explanation("tensorflow.contrib.layers.conv2d").fix == "pip install tf-slim"
    assert "tensorflow-gan" in index.explanation("tensorflow.contrib.gan.gan_model").reason
    assert "sklearn.datasets" in index.explanation("tensorflow.contrib.learn.datasets.load_iris").reason
    assert index.explanation("tensorflow.contrib.layers.l2_regularizer") is None


@pytest.mark.parametrize(
    "text, settings",
    [
        ("", {}),
        ("rate = 1e-1, sizes=[1, 2 3],", {"rate": 0.1, "sizes": [1, 2, 3]}),
        ("name=x=y z,a.b=0", {"name": "x=y z", "a.b": False}),
        ("sizes[ 2 ]=5,sizes[0]=6,name=", {"sizes": {2: 5, 0: 6}, "name": ""}),
    ],
)
def test_settings_are_read(text, settings):
    assert parse_values(text, TYPES) == settings


@pytest.mark.parametrize(
    "text", ["rate", "1x=2", "sizes=[1", "sizes=[1]2", "name=a[", "sizes[x]=1", "sizes[0]=[1]", "other=1", ",rate=1"]
)
def test_malformed_settings_are_refused(text):
    pytest.raises(ValueError, parse_values, text, TYPES)


def test_a_setting_cannot_hide_a_method():
    pytest.raises(ValueError, HParams, values=1)
