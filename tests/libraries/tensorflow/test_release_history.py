"""The catalog's `added` and `removed`, against the releases' own files as scripts/release_history.py read them."""

from pathlib import Path

import pytest

from compat_shims._engine.catalog.registry import registry
from compat_shims._engine.process import names
from compat_shims._engine.process.versions import release
from compat_shims._libraries.tensorflow.backport.later_arguments import emulations, table

# Until this release, a version of Keras does not say which TensorFlow's it is.
FIRST_ALIGNED = release("2.5")
# Its name stayed until Keras 3, and only raised.
STUBS = {"keras.models.model_from_yaml"}


@pytest.fixture(scope="module")
def history():
    """For each public name, whether each release has it."""
    found = {}
    for line in Path(__file__).with_name("release_history.txt").read_text().splitlines():
        if not line.startswith(" "):
            versions = [release(each) for each in line.split()[1:]]
            continue
        module, spans, *attributes = line.split()
        ends = [[release(end) for end in span.split("-")] for span in spans.split(",")]
        has = {version: any(first <= version <= last for first, last in ends) for version in versions}
        found.update((f"{module}.{attribute}", has) for attribute in attributes)
    return found


def releases_of(shim, name, history):
    """In the version numbers of the entry's own library."""
    library = names.library_of(shim).name
    if library == "keras" and name.startswith("keras."):
        return {version: has for version, has in history.get(name, {}).items() if version >= FIRST_ALIGNED}
    if library == "tensorflow" and name.startswith("tensorflow.keras."):
        bundled = history.get(name[len("tensorflow.") :], {})
        return {version: has for version, has in bundled.items() if version < release("3")}
    return history.get(name, {}) if library == "tensorflow" else {}


def contradictions(shim, having):
    """An entry says that its name came or went between two neighbouring releases."""
    for fact, is_there_after in (("added", True), ("removed", False)):
        if getattr(shim, fact):
            stated = release(getattr(shim, fact))
            before = [has for version, has in having.items() if version < stated]
            after = [has for version, has in having.items() if version >= stated]
            is_wrong_before = is_there_after in before[-1:] and (is_there_after or any(before))
            is_wrong_after = (not is_there_after) in after[:1] and bool(before or not is_there_after)
            if is_wrong_before or is_wrong_after:
                present = [str(version) for version, has in having.items() if has]
                yield f"{shim.id}: {fact} in {stated}, but it is in {' '.join(present)}"


def test_the_catalogs_versions_are_those_of_the_releases(history):
    registry.load_all()
    checked, wrong = 0, []
    for name in sorted({*history, *("tensorflow." + name for name in history if name.startswith("keras."))} - STUBS):
        for shim in registry.declared_for(name):
            having = releases_of(shim, name, history)
            checked += bool(having and (shim.added or shim.removed))
            wrong += contradictions(shim, having)
    assert checked > 1000 and not wrong, "\n".join(wrong)


def test_each_emulated_keyword_is_a_later_one():
    emulated = {(name, keyword) for name, each in emulations.EMULATIONS.items() for keyword in each.keywords}
    assert not emulated - set(table.rows())
