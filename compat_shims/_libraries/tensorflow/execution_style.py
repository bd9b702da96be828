"""Signs of eager code, which date a program unless it is TensorFlow 1 code that could have run them too."""

import ast
from typing import Any, Callable, Iterator, Tuple

from compat_shims._libraries.tensorflow.shared.public_names import listed, plain_uses
from compat_shims.shim import Clue
from compat_shims.toolkit import Source

BUILDS_GRAPHS = "builds a TensorFlow 1 graph"
ASKS_FOR_EAGER = "asks for eager execution"
HAS_V1_NAMES = "uses names that only TensorFlow 1 has"
# Either of the first two, on a line that is sure to run.
_RUNS_AS_V1 = "runs as TensorFlow 1 does"

_GRAPH_NAMES = ("Session", "InteractiveSession", "placeholder", "get_variable", "variable_scope")
_OTHER_V1_WAYS = ("contrib", "enable_eager", "train.Saver")
_SWITCHES = ("enable_eager_execution", "enable_v2_behavior", "executing_eagerly")
# TensorFlow 1.14 and 1.15 have these too, as a preview or for their eager mode.
_PREVIEWS = ("function", "Module", "GradientTape")

Sightings = Iterator[Tuple[Any, ...]]


def _uses(source: Source, is_wanted: Callable[[str], object]) -> Sightings:
    return ((use.node.lineno, "uses tf." + name) for name, use in plain_uses(source) if is_wanted(name))


def _switches(source: Source) -> Sightings:
    return _uses(source, lambda name: name.endswith(_SWITCHES))


def _guarded_switches(source: Source) -> Sightings:
    """A version check around the switch is there for TensorFlow 1, so on that it does run."""
    return ((use.node.lineno, "uses " + use.name) for use in source.facts.uses if use.name.endswith(_SWITCHES))


def _reads_eagerly(source: Source) -> Sightings:
    """Graph code too reads values, in a function that it gives to tf.py_function."""
    outline = source.code.outline
    has_other_tensors = any(name.partition(".")[0] in ("torch", "paddle") for name, _ in source.facts.imports)
    for call in source.facts.calls if "numpy" in source.facts.attributes else ():
        if isinstance(call.func, ast.Attribute) and call.func.attr == "numpy" and "numpy" not in source.facts.defined:
            is_resolved = bool(source.own_paths(call.func.value))
            if is_resolved or not has_other_tensors:
                is_outermost = outline.unit_at(call.lineno) in (outline.body, outline.script)
                yield call.lineno, "calls .numpy()", not is_outermost


SHIMS = [
    Clue("tensorflow", trait=BUILDS_GRAPHS, find=lambda source: _uses(source, _GRAPH_NAMES.__contains__)),
    Clue("tensorflow", trait=ASKS_FOR_EAGER, find=_switches),
    Clue("tensorflow", trait=ASKS_FOR_EAGER, find=_guarded_switches, versions="<2"),
    Clue(
        "tensorflow",
        trait=HAS_V1_NAMES,
        find=lambda source: _uses(source, lambda name: name.startswith("contrib") or listed(name, "removed_in_2")),
        versions="<2",
    ),
    Clue("tensorflow", trait=_RUNS_AS_V1, find=_switches),
    Clue(
        "tensorflow",
        trait=_RUNS_AS_V1,
        find=lambda source: _uses(source, lambda name: name.startswith(_GRAPH_NAMES + _OTHER_V1_WAYS)),
        if_sure=True,
    ),
    Clue("tensorflow", since="2.0", find=lambda source: _uses(source, lambda name: listed(name, "added_in_2"))),
    Clue(
        "tensorflow",
        since="2.0",
        find=lambda source: _uses(source, _PREVIEWS.__contains__),
        unless=_RUNS_AS_V1,
        versions=">=2",
    ),
    Clue("tensorflow", since="2.0", find=_reads_eagerly, unless=ASKS_FOR_EAGER, versions=">=2"),
]
