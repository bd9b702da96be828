# stack: today tf215
# reference: none
# fails: No module named 'compat_shims'
# compat-shims: keras<2.3 tensorflow<2 jax<0.2.20
"""With any part of the catalog skipped, exactly the other entries are in force on the real libraries."""
import importlib.util
import random
import sys

import keras
import tensorflow

import compat_shims
from compat_shims._engine.catalog.registry import registry
from compat_shims._engine.model.missing_names import FOR_MISSING_NAMES
from compat_shims._engine.patching import changes, meanings, wrappers
from compat_shims._engine.process import names, state
from compat_shims.shim import Adapt, Meaning, MeaningRule, Patch, Scoped, Step

for optional in ("jax", "haiku", "keras_tuner"):
    if importlib.util.find_spec(optional):
        importlib.import_module(optional)
registry.load_all()
EVERY_ID = sorted({shim.id for shim in registry.all_shims()})


def in_force():
    """Found where each kind does its work: on the library's functions and modules, or in the lists that are run."""
    found = set(state.kept(changes._Applied))
    for step in state.session.journal.steps:
        if type(getattr(step, "value", None)) is wrappers.Wrapper:
            assert getattr(step.value.__wrapped__, "_self_holder", None) is not step.owner, "two wrappers on " + step.name
            found.update(step.value._self_steps)
    for module in list(sys.modules.values()):
        for member in vars(type(module)).values():
            found.update(shim for shim, _, _ in (member.choices if type(member) is meanings._ByEra else ()))
    found.update(shim for library in state.libraries.values() for shim in changes._per_file(library))
    found.update(change.shim for job in {each.of for each in registry.entries(Step)} for change in changes._steps_of(job))
    found.update(shim for shim in registry.all_shims() if shim in registry.candidates([names.full_name(shim)]))
    return found.intersection(registry.all_shims())


compat_shims.install()
everything = in_force()
assert {Adapt, Meaning, MeaningRule, Patch, *FOR_MISSING_NAMES} <= set(map(type, everything)), set(map(type, everything))

random.Random(0).shuffle(EVERY_ID)
for part in range(8):
    skipped = EVERY_ID[part::8]
    compat_shims.install(skip=skipped)
    prefixes = tuple(names.in_full(each) + "." for each in skipped)
    expected = {shim for shim in everything if not (names.full_name(shim) + ".").startswith(prefixes)}
    found = in_force()
    assert not found - expected, found - expected
    # A rule has nothing to work on once the module that it covers is skipped.
    assert not {shim for shim in expected - found if not isinstance(shim, Scoped)}, expected - found

# Where several entries take one call, their order is written down.
compat_shims.install()
ordered = {id for order in registry.entries(compat_shims.shim.Order) for id in order.ids}
shared = [step.value._self_steps for step in state.session.journal.steps if type(getattr(step, "value", None)) is wrappers.Wrapper]
assert not [steps for steps in shared if len(steps) > 1 and not {shim.id for shim in steps} <= ordered], [steps for steps in shared if len(steps) > 1 and not {shim.id for shim in steps} <= ordered]
