"""The table of JAX's names, and the entries that the rules make from it."""

from compat_shims._libraries.jax import moved_names
from compat_shims._libraries.jax.shared.history import dates, history_of
from compat_shims.shim import Explain, Namespace

RULES = {rule.id: rule.find for rule in moved_names.SHIMS}


def test_a_row_gives_the_releases_and_the_other_names():
    assert history_of("jax.ArrayRef") == (False, "0.7.1", "0.8.0", "0.9.0", ("jax.Ref",))
    assert history_of("jax.never_there") is None


def test_a_name_without_a_row_has_the_dates_of_its_module():
    assert dates("jax.linear_util.never_there") == {"added": None, "removed": "0.4.24"}


def test_a_moved_name_leads_to_its_other_name():
    assert RULES["jax.moved_names"]("jax.Compiled").to == ("jax.stages.Compiled",)
    front = RULES["jax.moved_names"]("jax.lax_linalg")
    assert isinstance(front, Namespace) and front.sources == ("jax.lax.linalg",)


def test_a_name_with_no_other_is_explained_with_the_releases_that_have_it():
    assert RULES["jax.moved_names"]("jax.Inline") is None
    entry = RULES["jax.missing_names"]("jax.Inline")
    assert isinstance(entry, Explain) and entry.fix == 'pip install "jax>=0.11.0"'
