from compat_shims._libraries.jax import configuration


def test_every_dropped_option_has_one_value():
    assert sorted(configuration._SETTLED) == sorted([*configuration._ALWAYS, *configuration._TRUE_ON])
