"""TensorFlow 2's execution mode and meanings, for a TensorFlow 2 program on TensorFlow 1."""

import sys
from functools import partial
from types import ModuleType
from typing import Any, Dict, List

import wrapt

from compat_shims._catalog.tensorflow.backport._table import lines, row
from compat_shims._fallbacks.backport import eager_idioms
from compat_shims._fallbacks.tf1 import needs
from compat_shims._runtime.toolkit import Change, is_running, program_era, program_files, resolve, warn

# TensorFlow 1.14 has these too, so a program that has no other sign of TensorFlow 2 may work as it is.
_PREVIEWS = ("uses tf.function", "uses tf.Module")
_OTHER_MODULES_IN_V2 = ("initializers", "losses", "metrics", "summary")


def switch_on(change: Change) -> None:
    evidence = _evidence()
    tf = sys.modules["tensorflow"]
    if not evidence or _needs_graph_mode() or tf.executing_eagerly():
        return
    if _has_built_a_graph():
        warn(
            change.shim.id,
            f"This is TensorFlow 2 code ({evidence[0]}), but it is too late to switch on eager execution. Restart, and "
            "put the comment `# compat-shims: tensorflow>=2` where TensorFlow is first imported.",
        )
        return
    change.note(because=f"The code is for tensorflow>=2: {evidence[0]}.")
    resolve("tf.python.compat.v2_compat.enable_v2_behavior")()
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


def _evidence() -> List[Any]:
    """What shows that the program was written for TensorFlow 2; nothing if any of it is for TensorFlow 1."""
    bounds = [bound for bound in program_era("tensorflow").bounds if not bound.is_upper and bound.version >= "2"]
    stated = [bound for bound in bounds if not bound.what.startswith(("uses", "calls", "trains", "passes"))]
    files = [code.facts for code in program_files() if code.facts is not None]
    if any(map(eager_idioms.has_only_v1_names, files)):
        return stated
    if any(map(eager_idioms.switches_itself, files)):
        bounds = [bound for bound in bounds if not bound.what.startswith(("calls", "trains"))]
    return [bound for bound in bounds if bound.what not in _PREVIEWS]


def _needs_graph_mode() -> bool:
    """Standalone Keras of these years runs its models in a session."""
    for each in filter(None, map(needs.of, program_files())):
        if each.disables_eager or each.compat_runners or (each.compat_sessions and each.fetches):
            return True
        if any(name.partition(".")[0] == "keras" and not level for level, name in each.facts.imports):
            return True
    return False


def _has_built_a_graph() -> bool:
    stack = resolve("tf.python.framework.ops._default_graph_stack")
    return stack._global_default_graph is not None or bool(stack.stack)
