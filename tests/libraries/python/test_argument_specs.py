import inspect

import pytest

from compat_shims._libraries.python.argument_specs.argspec import formatargspec, getargspec


def layer(x: int, units=2, *, name="a") -> str:
    pass


def test_getargspec_has_the_old_fields():
    spec = getargspec(lambda x, y=1, *more, **options: None)
    assert spec == (["x", "y"], "more", "options", (1,)) and spec.keywords == "options"


def test_getargspec_refuses_what_it_cannot_describe():
    with pytest.raises(ValueError, match="keyword-only"):
        getargspec(layer)


def test_formatargspec_takes_a_full_spec():
    assert formatargspec(*inspect.getfullargspec(layer)) == "(x: int, units=2, *, name='a') -> str"
