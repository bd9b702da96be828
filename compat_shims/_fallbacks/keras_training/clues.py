"""Idioms of training code that date it. Each finder gives pairs of line and description."""

import ast
import re
from functools import lru_cache
from typing import Any, Dict, Iterator, List, Set, Tuple

from compat_shims._runtime.toolkit import program_files

Sightings = Iterator[Tuple[int, str]]

# What a metric is asked for by, and what Keras before 2.3 logged it as.
OLD_LOG_NAMES = {
    "accuracy": "acc",
    "mae": "mean_absolute_error",
    "mse": "mean_squared_error",
    "mape": "mean_absolute_percentage_error",
    "msle": "mean_squared_logarithmic_error",
}
_PLACEHOLDER = re.compile(r"\{(\w+)[:}]")


def _text(node: Any) -> str:
    node = node.value if type(node).__name__ == "Index" else node
    value = vars(node).get("value", vars(node).get("s")) if type(node).__name__ in ("Constant", "Str") else None
    return value if isinstance(value, str) else ""


def _last_name(node: Any) -> str:
    return str(getattr(node, "attr", None) or getattr(node, "id", ""))


class _LogKeys:
    """The log keys that a file reads, and the words by which it may be naming a metric of its own."""

    def __init__(self, facts: Any) -> None:
        self.read: Dict[str, int] = {}
        self.named: Set[str] = set(facts.defined)
        self.holders = {"history", "logs"}
        nodes = list(ast.walk(facts.tree))
        for node in nodes:
            if isinstance(node, ast.Assign) and self._holds_logs(node.value):
                self.holders.update(filter(None, map(_last_name, node.targets)))
        for node in nodes:
            self._visit(node, facts)

    def _holds_logs(self, node: Any) -> bool:
        if isinstance(node, ast.Call) and _last_name(node.func) == "DataFrame" and node.args:
            node = node.args[0]
        return isinstance(node, ast.Attribute) and node.attr == "history"

    def _visit(self, node: Any, facts: Any) -> None:
        if isinstance(node, ast.Subscript):
            key = _text(node.slice)
            if isinstance(node.ctx, ast.Store):
                if _last_name(node.value) in self.holders:
                    self.named.add(key)
            elif _last_name(node.value) in self.holders and key in facts.keys:
                self.read.setdefault(key, node.lineno)
        elif isinstance(node, ast.Assign) and _last_name(node.targets[0]) in self.holders:
            self.named.update(map(_text, getattr(node.value, "keys", ())))
        elif isinstance(node, (ast.List, ast.Tuple)):
            self.named.update(map(_text, node.elts))
        elif isinstance(node, ast.keyword) and node.arg in ("name", "metrics"):
            self.named.update(map(_text, [node.value, *getattr(node.value, "values", ())]))
        elif isinstance(node, ast.Call):
            self._visit_call(node)
        elif "{" in _text(node) and re.search(r"\.(h5|hdf5|ckpt|model)$", _text(node)):
            self.read.update(dict.fromkeys(_PLACEHOLDER.findall(_text(node)), node.lineno))

    def _visit_call(self, call: Any) -> None:
        name, first = _last_name(call.func), call.args[:1]
        keys = [each.value for each in call.keywords if each.arg in ("monitor", "objective")]
        if name in ("EarlyStopping", "ReduceLROnPlateau"):
            keys += first
        elif name == "get" and _last_name(getattr(call.func, "value", None)) in self.holders:
            keys += first
        elif name[:1].isupper():
            self.named.update(map(_text, first))
        self.read.update(dict.fromkeys(map(_text, keys), call.lineno))

    def reads(self, metric: str) -> List[str]:
        """Also as `val_acc`, and as `digit_acc` for one of several outputs."""
        return [key for key in self.read if ("_" + key).endswith("_" + metric)]


_log_keys = lru_cache(maxsize=None)(_LogKeys)


def _program(*more: Any) -> List[_LogKeys]:
    return [_log_keys(facts) for facts in (*more, *(code.facts for code in program_files())) if facts]


def _expects(old: str, new: str, files: List[_LogKeys]) -> bool:
    """Code that names a metric the old way itself, or is ready for both keys, runs on any version."""
    if any(each.reads(new) or any(("_" + name).endswith("_" + old) for name in each.named) for each in files):
        return False
    return any(each.reads(old) for each in files)


def program_expects_old_name(metric: str) -> bool:
    old = OLD_LOG_NAMES[metric]
    return any(code.mentions(old) for code in program_files()) and _expects(old, metric, _program())


def program_reads(metric: str) -> bool:
    return any(each.reads(metric) for each in _program())


def _may_read_logs(facts: Any) -> bool:
    words = ("history", "fit", "fit_generator", "search", "get")
    return bool(facts.keys) or any(word in facts.attributes for word in words)


def old_log_names(facts: Any) -> Sightings:
    for new, old in OLD_LOG_NAMES.items() if _may_read_logs(facts) else ():
        for key in _log_keys(facts).reads(old):
            files = _program(facts)
            if _expects(old, new, files) and any(new in each.named for each in files):
                yield _log_keys(facts).read[key], f"expects the log key {key!r}"


def new_log_names(facts: Any) -> Sightings:
    if _may_read_logs(facts) and not _log_keys(facts).reads("acc"):
        for key in {"accuracy", "val_accuracy"}.intersection(_log_keys(facts).read):
            yield _log_keys(facts).read[key], f"expects the log key {key!r}"


def logged_lr(facts: Any) -> Sightings:
    if "lr" in facts.keys and "lr" in _log_keys(facts).read and _expects("lr", "learning_rate", _program(facts)):
        yield _log_keys(facts).read["lr"], "expects the log key 'lr'"


def optimizer_lr(facts: Any) -> Sightings:
    for node in facts.attributes.get("lr", ()):
        if isinstance(node.value, ast.Attribute) and node.value.attr == "optimizer":
            if _last_name(node.value.value).endswith("model"):
                yield node.lineno, "uses model.optimizer.lr"


def callback_validation_data(facts: Any) -> Sightings:
    if "validation_data" not in facts.defined and "on_epoch_end" in facts.defined:
        for node in facts.attributes.get("validation_data", ()):
            if _last_name(node.value) == "self":
                yield node.lineno, "reads a callback's self.validation_data"


def standalone_learning_rate(facts: Any) -> Sightings:
    """tf.keras took this keyword some releases earlier, so only `keras` itself counts."""
    for use in facts.uses:
        if use.call and not use.conditional and use.name.startswith("keras.optimizers."):
            if any(each.arg == "learning_rate" for each in use.call.keywords):
                yield use.node.lineno, "passes learning_rate="


def frozen_then_trained(facts: Any) -> Sightings:
    """A model that is frozen for good, and yet trained further down: Keras 2's way to write a GAN."""
    if "train_on_batch" not in facts.attributes or len(facts.attributes.get("compile", ())) < 2:
        return
    assignments: List[Any] = [node for node in ast.walk(facts.tree) if isinstance(node, ast.Assign)]
    switches = [node for node in assignments if getattr(node.targets[0], "attr", "") == "trainable"]
    if all(getattr(node.value, "value", None) is False for node in switches):
        for switch in switches:
            model = _last_name(switch.targets[0].value)
            later = [use for use in facts.attributes["train_on_batch"] if use.lineno > switch.lineno]
            recompiled = [use for use in facts.attributes["compile"] if use.lineno > switch.lineno]
            if model in {_last_name(use.value) for use in later} - {_last_name(use.value) for use in recompiled}:
                yield switch.lineno, f"freezes {model} and still trains it"
