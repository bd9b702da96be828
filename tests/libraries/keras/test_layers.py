"""What the layer topics work out without Keras."""

import ast
import pickle

import pytest

from compat_shims._libraries.keras.layers import (
    constructor_order,
    gates,
    keras_1_keywords,
    preprocessing_layers,
    recurrent,
)
from compat_shims._libraries.keras.layers.subclasses import shapes
from compat_shims._libraries.keras.shared import layer_arguments
from compat_shims._libraries.keras.shared.age import FileAge
from compat_shims._libraries.keras.shared.layer_findings import passes
from compat_shims.shim import Adapt, Order
from compat_shims.toolkit import Call


class Unlogged(Call):
    def note(self, detail="", **how):
        pass


def call_with(*args, **kwargs):
    """A call whose function hands back the arguments that reach it."""
    return Unlogged(Adapt("keras.layers.Some", print), lambda *args, **kwargs: (args, kwargs), None, args, kwargs)


@pytest.mark.parametrize(
    "padding, today",
    [((1, 2, 3, 4), ((1, 2), (3, 4))), ({"left_pad": 3, "top_pad": 1}, ((1, 0), (3, 0))), ((1, 2), (1, 2))],
)
def test_four_paddings_are_top_bottom_left_and_right(padding, today):
    passed = keras_1_keywords.zero_padding(call_with(padding, dim_ordering="th"))
    assert passed == ((today,), {"data_format": "channels_first"})


def test_input_dim_of_a_sequence_is_the_size_of_one_step():
    call = call_with(8, input_dim=3, input_length=5)
    layer_arguments.sequence_shape(call)
    assert call.kwargs == {"input_shape": (5, 3)}


def test_only_an_argument_that_asks_for_something_is_refused():
    call = call_with(time_major=False)
    layer_arguments.refuse(call, "time_major", "Transpose.")
    assert call.kwargs == {}
    with pytest.raises(TypeError, match="cannot honour time_major= on this Keras. Transpose"):
        layer_arguments.refuse(call_with(time_major=True), "time_major", "Transpose.")


@pytest.mark.parametrize("bins, today", [(4, "num_bins"), ([0.5, 1.5], "bin_boundaries")])
def test_bins_are_a_number_or_the_boundaries(bins, today):
    assert preprocessing_layers.discretization(call_with(bins=bins)) == ((), {today: bins})


def test_keywords_are_renamed_before_the_gates_get_their_defaults():
    renaming = {each.id: each for each in recurrent.SHIMS if isinstance(each, Adapt)}
    assert renaming["keras.layers.LSTM"].renamed["inner_activation"] == "recurrent_activation"
    orders = {each.subject: each.ids for each in constructor_order.SHIMS if isinstance(each, Order)}
    for shim in (each for each in gates.SHIMS if isinstance(each, Adapt)):
        assert orders[shim.wraps].index(renaming[shim.wraps].id) < orders[shim.wraps].index(shim.id)


def test_shapes_from_json_are_tuples_again():
    saved = {"one": [None, 3], "several": [[None, 2], [None, 4]]}
    assert shapes.as_tuples(saved) == {"one": (None, 3), "several": [(None, 2), (None, 4)]}


def test_a_dimension_of_an_old_shape_can_be_pickled():
    size = shapes.with_old_shapes(None, lambda shape: shape[1:][-1], (None, 2, 3))
    assert pickle.loads(pickle.dumps(size)).value == 3


@pytest.mark.parametrize(
    "version, is_tf_keras, precedes_2_3, precedes_2_10",
    [
        ("1", False, True, True),
        ("2.2.4", False, True, True),
        ("2.3.0-tf", True, False, True),
        ("2.9.0", True, False, True),
        ("2.15.0", True, False, False),
    ],
)
def test_the_age_of_a_file(version, is_tf_keras, precedes_2_3, precedes_2_10):
    age = FileAge(version)
    assert age.is_tf_keras == is_tf_keras
    assert (age.may_precede("2.3"), age.may_precede("2.10")) == (precedes_2_3, precedes_2_10)


@pytest.mark.parametrize(
    "code, is_found",
    [("f(2, None, 'bilinear')", True), ("f(interpolation='bilinear')", True), ("f('nearest', bilinear)", False)],
)
def test_a_literal_is_found_by_position_or_by_name(code, is_found):
    assert passes("bilinear")(ast.parse(code).body[0].value) == is_found
