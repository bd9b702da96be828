"""How the releases of Keras go with TensorFlow's and Python's."""

import pytest

from compat_shims._libraries.keras import dialect
from compat_shims.shim import Implication

STANDALONE, BUNDLED = {dialect.STANDALONE_PARTS}, {dialect.TF_KERAS_PARTS}


def implied(source, library, version, is_upper, traits=()):
    rows = [each for each in dialect.SHIMS if isinstance(each, Implication) and each[:2] == (source, library)]
    return next(filter(None, (row.convert(version, is_upper, traits) for row in rows)), None)


def test_one_part_from_tf_keras_decides_the_dialect():
    assert dialect.is_standalone(STANDALONE) and dialect.is_standalone({dialect.IMPORTS_KERAS})
    assert not dialect.is_standalone(STANDALONE | BUNDLED) and not dialect.is_standalone(())


@pytest.mark.parametrize(
    "tensorflow, is_upper, traits, keras",
    [
        ("2", True, BUNDLED, "2.3"),
        ("2", True, STANDALONE, "2.4"),
        ("2.3", True, BUNDLED, "2.4"),
        ("2.3.1", True, BUNDLED, "2.5"),
        ("2.3.1", False, BUNDLED, "2.4"),
        ("2.0", False, BUNDLED, None),
        ("2.10", False, STANDALONE, "2.10"),
        ("2.15.1", True, BUNDLED, "3.0"),
        ("2.17", True, BUNDLED, None),
        ("2.17.0rc1", False, BUNDLED, "3.0"),
    ],
)
def test_the_keras_of_a_tensorflow(tensorflow, is_upper, traits, keras):
    assert implied("tensorflow", "keras", tensorflow, is_upper, traits) == keras


def test_only_the_ends_of_keras_date_tensorflow():
    assert [implied("keras", "tensorflow", each, True) for each in ("2.2.5", "2.3.0", "2.3.1")] == ["2.0", "2.0", None]
    assert [implied("keras", "tensorflow", each, False) for each in ("2.15", "3")] == [None, "2.0"]


def test_keras_3_needs_python_3_9():
    assert [implied("python", "keras", each, True) for each in ("3.9", "3.10")] == ["3.0", None]


def test_a_target_stays_in_keras_once_tf_keras_is_another_package(monkeypatch):
    public, own = "tensorflow.keras.backend.dot", "keras._tf_keras.keras.backend.dot"
    monkeypatch.delenv("TF_USE_LEGACY_KERAS", raising=False)
    assert dialect.same_keras(public) == [public, own]
    monkeypatch.setenv("TF_USE_LEGACY_KERAS", "1")
    assert dialect.same_keras(public) == [own] and dialect.same_keras("numpy") == ["numpy"]
