"""What the tables of moved names say."""

import pytest

from compat_shims._libraries.keras import paths


@pytest.mark.parametrize(
    "name, bounds",
    [
        ("keras.backend.dot", {("before", "3.0")}),
        ("tensorflow.keras.backend.dot", set()),
        ("keras.preprocessing.text.Tokenizer", {("before", "3.0")}),
        ("tensorflow.compat.v1.keras.backend.set_session", {("before", "3.0")}),
        ("keras.layers.Dense", set()),
    ],
)
def test_how_a_name_dates_a_file(name, bounds):
    assert {bound for bound in paths._bounds(name) if bound[1]} == bounds


def test_each_removal_in_the_table_has_a_clue():
    assert {removed for removed, _ in paths._table("names").values()} - {"-"} <= set(paths._REMOVALS.split())
