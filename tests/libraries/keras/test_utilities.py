"""The decorators with which layers accepted Keras 1's arguments."""

import pytest

from compat_shims._libraries.keras.utilities.legacy_interfaces import generate_legacy_interface


@generate_legacy_interface(
    conversions=[("dim_ordering", "layout")], value_conversions={"dim_ordering": {"th": "first"}}
)
def layer(units, layout="last"):
    return units, layout


def test_old_keywords_and_their_values_are_converted():
    assert [layer(3), layer(3, dim_ordering="th"), layer(3, layout="th")] == [(3, "last"), (3, "first"), (3, "th")]


def test_both_spellings_are_refused():
    with pytest.raises(TypeError, match="both dim_ordering= and its new name layout="):
        layer(3, dim_ordering="th", layout="last")
