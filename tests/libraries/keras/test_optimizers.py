"""The parts of the optimizer shims that need no Keras."""

from types import SimpleNamespace

import pytest

from compat_shims._libraries.keras.optimizers import builtin
from compat_shims._libraries.keras.optimizers.builtin import constructors
from compat_shims._libraries.keras.shared.user_objects import is_number, is_users
from compat_shims.toolkit import Call

ADAPTS = {each.id: each for each in builtin.old_constructors("keras", "on_keras_3", ">=3")}
MODERN = SimpleNamespace(precedes=lambda release: False, may_be_old=lambda: False, because=lambda: "")


def translated(kind, *args, **kwargs):
    """The keywords that Keras is given, and whether the old optimizer is meant."""
    call = Call(ADAPTS["keras.optimizers." + kind], dict, None, args, kwargs)
    call.note = lambda *detail, **how: None
    is_old = constructors._translate(call, MODERN)
    assert not call.args
    return call.kwargs, is_old


@pytest.mark.parametrize(
    "kind, args, kwargs, expected, is_old",
    [
        ("Adam", (), {"lr": 0.1, "learning_rate": 0.001}, {"learning_rate": 0.1}, True),
        ("Adam", (), {"lr": 0.1, "weight_decay": 0.5}, {"learning_rate": 0.1, "weight_decay": 0.5}, False),
        ("SGD", (0.1, 0.9, 1e-6), {}, {"learning_rate": 0.1, "momentum": 0.9, "decay": 1e-6}, True),
        ("SGD", (0.1, 0.9, True), {}, {"learning_rate": 0.1, "momentum": 0.9, "nesterov": True}, False),
        (
            "Adadelta",
            (1.0, 0.9, 0.1, "own"),
            {},
            {"learning_rate": 1, "rho": 0.9, "epsilon": 0.1, "name": "own"},
            False,
        ),
    ],
)
def test_old_arguments_get_todays_names(kind, args, kwargs, expected, is_old):
    assert translated(kind, *args, **kwargs) == (expected, is_old)


def test_a_flag_is_no_number():
    assert [is_number(each) for each in (1, 0.5, True, "1")] == [True, True, False, False]


def test_a_name_or_a_function_of_ours_is_not_the_users():
    assert [is_users(each) for each in (translated, "mse", is_number)] == [True, False, False]
