"""Reading from a file's syntax which execution mode it needs."""

import ast
import os
from functools import lru_cache
from typing import Any, Iterable, Iterator, List, NamedTuple, Optional, Tuple

from compat_shims._runtime.toolkit import Code

# Names are relative to `tf` or `tf.compat.v1`. Each stands for the names below it too.
SESSIONS = ("Session", "InteractiveSession")
PLACEHOLDERS = ("placeholder", "sparse_placeholder", "sparse.placeholder", "ragged.placeholder")
DISABLERS = ("disable_eager_execution", "disable_v2_behavior")
_ENABLERS = ("enable_eager_execution", "enable_v2_behavior", "contrib.eager.enable_eager_execution")
_RUNNERS = (
    *PLACEHOLDERS,
    *"""train.MonitoredSession train.MonitoredTrainingSession train.SingularMonitoredSession train.Supervisor
    train.start_queue_runners train.import_meta_graph contrib.slim.learning contrib.slim.evaluation
    contrib.training.train""".split(),
)
_BUILDERS = (
    *SESSIONS,
    *"""placeholder_with_default get_variable get_local_variable get_variable_scope variable_scope variable_op_scope
    make_template add_to_collection get_collection get_collection_ref GraphKeys get_default_graph get_default_session
    reset_default_graph global_variables trainable_variables all_variables local_variables variables_initializer
    global_variables_initializer local_variables_initializer initialize_all_variables tables_initializer GraphDef
    assign assign_add assign_sub gradients layers nn.rnn_cell nn.dynamic_rnn nn.static_rnn estimator summary.merge_all
    train.Saver train.batch train.shuffle_batch train.string_input_producer train.slice_input_producer
    train.get_or_create_global_step test.TestCase contrib.layers contrib.slim contrib.rnn contrib.seq2seq
    contrib.legacy_seq2seq contrib.framework contrib.learn contrib.tpu""".split(),
)
_KERAS_MODELS = {"Sequential", "Model", "load_model", "model_from_json", "model_from_yaml", "applications"}
_KERAS_TRAINING = ("fit", "fit_generator", "train_on_batch")
_KERAS_INFERENCE = ("predict", "predict_classes", "predict_generator", "predict_on_batch", "evaluate")


class Line(NamedTuple):
    """Where a file shows a need. It is `certain` if it is outside any function, or in the script that was started."""

    code: Code
    number: int
    what: str
    certain: bool

    def __str__(self) -> str:
        return f"{os.path.basename(self.code.file)}:{self.number} {self.what}"


class Needs:
    """Each attribute is the line that best shows a need, or None."""

    def __init__(self, code: Code) -> None:
        self.code = code
        self._facts: Any = code.facts
        self._deferred = _spans(self._facts.tree, _is_function)
        self._named = [(*_relative(use.name), use) for use in self._facts.uses if use.name.startswith("tensorflow.")]

        self.enables_eager = self._use(_ENABLERS, compat=None, conditional=True)
        self.disables_eager = self._use(DISABLERS, compat=None, conditional=True)
        self.opens_session = self._use(SESSIONS)
        self.opens_compat_session = self._use(SESSIONS, compat=True)
        self.runs_graph = self._use(_RUNNERS)
        self.compat_placeholder = self._use(PLACEHOLDERS, compat=True)
        self.builds_graph = self._use(_BUILDERS) or self._optimizer()
        self.fetches = self._best(self._fetches())

        keras = [use for use in self._facts.uses if "keras" in use.name.split(".")[:4]]
        models = [use for use in keras if not _KERAS_MODELS.isdisjoint(use.name.split("."))]
        self.has_keras_model = bool(models)
        self.has_keras_layers = bool(models) or any(".layers" in use.name for use in keras)
        self.compiles = any(_receiver(call) != "re" for call in self._calls(("compile",)))
        self.trains = self._method(_KERAS_TRAINING)
        self.infers = self._method([name for name in _KERAS_INFERENCE if name not in self._facts.defined])
        has_own_tensors = any(use.name.partition(".")[0] in ("torch", "paddle") for use in self._facts.uses)
        self.reads_values = None if has_own_tensors or not self._named else self._method(("numpy",))

    def _use(self, names: Tuple[str, ...], compat: Optional[bool] = False, conditional: bool = False) -> Optional[Line]:
        below = tuple(name + "." for name in names)
        return self._best(
            (use.node.lineno, "uses " + use.name.replace("tensorflow", "tf", 1))
            for name, is_compat, use in self._named
            if (name + ".").startswith(below) and compat in (None, is_compat) and (conditional or not use.conditional)
        )

    def _optimizer(self) -> Optional[Line]:
        return self._use(tuple(name for name, _, _ in self._named if name.startswith("train.") and "Optimizer" in name))

    def _calls(self, methods: Iterable[str]) -> List[Any]:
        return [
            call for call in self._facts.calls if isinstance(call.func, ast.Attribute) and call.func.attr in methods
        ]

    def _method(self, methods: Iterable[str]) -> Optional[Line]:
        return self._best((call.func.lineno, f"calls .{call.func.attr}()") for call in self._calls(methods))

    def _fetches(self) -> Iterator[Tuple[int, str]]:
        """Calls that have a session compute something. Running an initializer is part of many a Keras preamble."""
        for call in self._calls(("run", "eval")):
            if call.func.attr == "eval":
                is_fetch = not call.args or "feed" in ast.dump(call.args[0]) or isinstance(call.args[0], ast.Dict)
            else:
                is_fetch = "sess" in ast.dump(call.func).lower() or len(_receiver(call)) == 1
                is_fetch = is_fetch and "init" not in "".join(map(ast.dump, call.args[:1]))
            if is_fetch:
                yield call.func.lineno, f"calls .{call.func.attr}()"

    def _best(self, sightings: Iterable[Tuple[int, str]]) -> Optional[Line]:
        return best(Line(self.code, number, what, self._is_certain(number)) for number, what in sightings)

    def _is_certain(self, number: int) -> bool:
        return self.code.module == "__main__" or not any(first < number <= last for first, last in self._deferred)


@lru_cache(maxsize=None)
def of(code: Code) -> Optional[Needs]:
    return Needs(code) if code.facts is not None else None


def best(lines: Iterable[Optional[Line]]) -> Optional[Line]:
    """The first line that is certain, or else the first."""
    return min(filter(None, lines), key=lambda line: not line.certain, default=None)


def _relative(name: str) -> Tuple[str, bool]:
    rest = name[len("tensorflow.") :]
    for spelling in ("compat.v1.", "python.framework.ops."):
        if rest.startswith(spelling):
            return rest[len(spelling) :], True
    return rest, False


def _receiver(call: Any) -> str:
    return str(getattr(call.func.value, "id", None) or getattr(call.func.value, "attr", ""))


def _is_function(node: ast.AST) -> bool:
    is_main_guard = isinstance(node, ast.If) and "__main__" in ast.dump(node.test)
    return is_main_guard or isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef))


def _spans(tree: ast.AST, is_wanted: Any) -> List[Tuple[int, int]]:
    nodes: List[Any] = [node for node in ast.walk(tree) if is_wanted(node)]
    return [(node.lineno, max(getattr(each, "lineno", 0) for each in ast.walk(node.body[-1]))) for node in nodes]
