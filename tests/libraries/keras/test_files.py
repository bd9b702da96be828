"""Telling a file's format, at run time and from the source."""

import ast

import pytest

from compat_shims._libraries.keras.files import file_names, formats


@pytest.mark.parametrize(
    "path, save_format, is_standalone, is_hdf5",
    [
        ("model", None, True, True),
        ("model", None, False, False),
        ("model.hd5", None, False, True),
        ("model.h5", "TF", True, False),
        ("model", "h5", False, True),
    ],
)
def test_the_format_that_old_keras_chose(path, save_format, is_standalone, is_hdf5):
    assert formats.wants_hdf5(path, save_format, is_standalone) is is_hdf5


def test_an_unknown_format_is_refused():
    with pytest.raises(ValueError, match="Unknown save_format 'onnx'"):
        formats.wants_hdf5("model", "onnx", False)


def test_a_saved_model_stands_for_the_checkpoint_in_it(tmp_path):
    assert formats.checkpoint_prefix(str(tmp_path)) == ""
    (tmp_path / "variables").mkdir()
    (tmp_path / "variables" / "variables.index").touch()
    prefix = str(tmp_path / "variables" / "variables")
    assert formats.checkpoint_prefix(str(tmp_path)) == formats.checkpoint_prefix(prefix) == prefix


@pytest.mark.parametrize(
    "source, ending",
    [
        ("folder + '/model.h5'", "/model.h5"),
        ("'epoch_%d.ckpt' % epoch", "epoch_%d.ckpt"),
        ("os.path.join(folder, f'{epoch}.keras')", ".keras"),
        ("'model.{}'.format(kind)", None),
        ("path", None),
    ],
)
def test_the_written_end_of_a_file_name(source, ending):
    assert file_names._ending(ast.parse(source, mode="eval").body) == ending
