import pickle

from compat_shims._libraries.tensorflow.shape_dimensions import _number_with_value


def test_a_size_keeps_its_value_through_whole_arithmetic():
    size = _number_with_value(12)
    assert [each.value for each in (size, size * 2, 30 - size, size // 5, size % 5)] == [12, 24, 18, 2, 2]
    assert size * 0.5 == 6.0 and _number_with_value(None) is None


def test_a_size_is_pickled_as_a_plain_number():
    copy = pickle.loads(pickle.dumps(_number_with_value(12)))
    assert (type(copy), copy) == (int, 12)
