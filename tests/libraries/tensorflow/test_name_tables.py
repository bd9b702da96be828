import pytest

from compat_shims._libraries.tensorflow import backport, estimator, moved_internals, v1_names
from compat_shims._libraries.tensorflow.shared import first_releases, public_names


def test_a_name_of_version_1_leads_to_compat_v1_and_dates_the_code():
    alias = v1_names._find("tensorflow.placeholder")
    assert (alias.to, alias.removed, alias.dates_code) == (("tf.compat.v1.placeholder",), "2.0", True)
    assert v1_names._find("tensorflow.no_such_name") is None


def test_a_name_is_listed_through_its_module():
    assert public_names.listed("gfile.no_such_name", "removed_in_2") == "gfile"
    assert public_names.listed("matmul", "removed_in_2") is None


def test_a_backported_function_takes_its_versions_from_the_table():
    entry = backport.written("nn.gelu", "some.module")
    assert (entry.id, entry.use, entry.added, entry.only_on) == ("tf.nn.gelu", "some.module:gelu", "2.4", "<2.4")
    assert first_releases.row("matmul") is None
    with pytest.raises(LookupError, match="1.13 already has tf.matmul"):
        backport.written("matmul", "some.module")


def test_a_moved_internal_leads_to_its_new_module():
    alias = moved_internals._find("tensorflow.python.training.tracking.base.Trackable")
    assert "tf.python.trackable.base.Trackable" in alias.to


def test_only_estimators_hooks_and_modes_do_without_its_package():
    hook = estimator._without_the_package("tensorflow.estimator.StopAtStepHook")
    assert hook.to == ("tf.compat.v1.train.StopAtStepHook",)
    assert estimator._without_the_package("tensorflow.estimator.DNNClassifier").kind == "fallback"
