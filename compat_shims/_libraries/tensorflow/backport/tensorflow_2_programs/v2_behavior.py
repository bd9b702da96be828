"""TensorFlow 2's execution mode and meanings, for a TensorFlow 2 program on TensorFlow 1."""

import sys
from functools import partial
from types import ModuleType
from typing import Any, Dict, List

import wrapt

from compat_shims._libraries.tensorflow.execution_mode import switches
from compat_shims._libraries.tensorflow.execution_mode.survey import Survey
from compat_shims._libraries.tensorflow.execution_style import HAS_V1_NAMES
from compat_shims._libraries.tensorflow.shared.first_releases import lines, row
from compat_shims.toolkit import (
    Bound,
    Change,
    Code,
    Program,
    is_running,
    program_era,
    resolve,
    satisfies,
    users_program,
    warn,
)

_OTHER_MODULES_IN_V2 = ("initializers", "losses", "metrics", "summary")


def switch_on(change: Change) -> None:
    evidence = _evidence()
    tf = sys.modules["tensorflow"]
    # To ask tf.executing_eagerly() would start TensorFlow 1.13 in graph mode for good.
    if not evidence or _needs_graph_mode() or switches.is_eager_by_default():
        return
    if _has_built_a_graph():
        warn(
            change.shim.id,
            f"This is TensorFlow 2 code ({evidence[0]}), but it is too late to switch on eager execution. Restart, and "
            "put the comment `# compat-shims: tensorflow>=2` where TensorFlow is first imported.",
        )
        return
    change.note(because=f"The code is for tensorflow>=2: {evidence[0]}.")
    tf.compat.v1.enable_v2_behavior()
    change.irreversible("TensorFlow stays in eager mode.")


def derive(module_name: str, module: Any) -> Dict[str, Any]:
    if not _evidence():
        return {}
    path = module_name.split(".")[1:]
    meanings = _from_table(path) if is_running("tensorflow", "<1.14") else _from_compat_v2(path, module)
    if meanings and "_tfmw_attr_map" in vars(module):
        # The wrapper would give everyone the meaning that its first caller got.
        vars(module)["_tfmw_attr_map"] = _Forgetful(meanings)
    return meanings


class _Forgetful(Dict[str, Any]):
    def __init__(self, names: Any) -> None:
        super().__init__()
        self.names = frozenset(names)

    def __setitem__(self, name: str, value: Any) -> None:
        if name not in self.names:
            super().__setitem__(name, value)


def _from_compat_v2(path: List[str], module: Any) -> Dict[str, Any]:
    twin = sys.modules["tensorflow"].compat.v2
    for part in path:
        twin = getattr(twin, "__dict__", {}).get(part)
    newer = getattr(twin, "__dict__", {})
    shared = [name for name in list(vars(module)) if name in newer and name[0] != "_"]
    shared = [name for name in shared if _unadapted(newer[name]) is not _unadapted(vars(module)[name])]
    return {
        name: newer[name]
        for name in shared
        if not issubclass(type(newer[name]), ModuleType) or (not path and name in _OTHER_MODULES_IN_V2)
    }


def _unadapted(value: Any) -> Any:
    while issubclass(type(value), wrapt.FunctionWrapper):
        value = value.__wrapped__
    return value


def _from_table(path: List[str]) -> Dict[str, Any]:
    home = ".".join(["compat.v2", *path])
    rows = {name: row(name) for name in lines() if name.rpartition(".")[0] == home}
    known = [name for name, found in rows.items() if (found and found.internal) or name == "compat.v2.where"]
    return {name.rpartition(".")[2]: partial(resolve, "tf." + name) for name in known}


def _evidence() -> List[Bound]:
    """What shows that the program was written for TensorFlow 2. If any of it is for 1, only the user's word does."""
    era = program_era("tensorflow")
    bounds = [bound for bound in era.accepted if not bound.is_upper and satisfies(bound.version, ">=2")]
    return [bound for bound in bounds if HAS_V1_NAMES not in era.traits or "says" in bound.what.split()]


def _needs_graph_mode() -> bool:
    found = Survey(users_program())
    return bool(found.line("disables_eager") or found.compat_runs or users_program().first(_imports_keras))


def _imports_keras(program: Program, code: Code) -> bool:
    """Standalone Keras of these years runs its models in a session."""
    imports = code.facts.imports if code.facts else ()
    return any(name.partition(".")[0] == "keras" and program.chance_of(code, line) for name, line in imports)


def _has_built_a_graph() -> bool:
    stack = resolve("tf.python.framework.ops._default_graph_stack")
    return stack._global_default_graph is not None or bool(stack.stack)
