from compat_shims._libraries.numpy import private_modules

FIND = next(entry.find for entry in private_modules.SHIMS if entry.id == "np.repeated_names")


def test_a_name_left_numpy_core_when_it_left_numpy():
    found = [FIND("numpy.core.numeric." + name) for name in ("asscalar", "sctypes", "pv", "recfromcsv", "trapz")]
    assert [each.removed for each in found] == ["1.23", "2.0", "1.20", "2.0", "2.4"]


def test_numpy_lib_repeats_only_the_names_that_it_had():
    assert FIND("numpy.lib.pad").to == ("np.pad",)
    assert FIND("numpy.lib.zeros") is None
