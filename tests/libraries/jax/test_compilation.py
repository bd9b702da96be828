"""The old forms of `cond` and `checkpoint`, as they reach the real function."""

import pytest

from compat_shims._libraries.jax import compilation
from compat_shims.shim import Adapt
from compat_shims.toolkit import Call, Unavailable

ADAPTS = {entry.id: entry for entry in compilation.SHIMS if isinstance(entry, Adapt)}


class UnloggedCall(Call):
    def note(self, detail="", **how):
        pass


def passed_on(name, *args, **kwargs):
    return ADAPTS[name].use(UnloggedCall(ADAPTS[name], lambda *args, **kwargs: (args, kwargs), None, args, kwargs))


@pytest.mark.parametrize(
    "args, kwargs", [((True, -2, abs, 7, str), {}), ((True, -2, abs), {"false_fun": str, "false_operand": 7})]
)
def test_each_branch_of_the_old_cond_gets_its_own_operand(args, kwargs):
    (pred, if_true, if_false, operand), keywords = passed_on("jax.lax.cond", *args, **kwargs)
    assert (pred, if_true(operand), if_false(operand), keywords) == (True, 2, "7", {})


@pytest.mark.parametrize("args", [(True, abs, str, 1), (True, abs, str, 1, len), (True, 1, abs, 2, str, 3)])
def test_any_other_cond_is_left_alone(args):
    assert passed_on("jax.lax.cond", *args) == (args, {})


def test_concrete_is_dropped_only_where_it_asks_for_nothing():
    assert passed_on("jax.remat", abs, concrete=False) == ((abs,), {})
    with pytest.raises(Unavailable, match="static_argnums"):
        passed_on("jax.remat", abs, concrete=True)
