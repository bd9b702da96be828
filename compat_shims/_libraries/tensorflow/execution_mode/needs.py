"""Reading from one file's syntax which execution mode it needs. Nothing here imports TensorFlow."""

import ast
import os
import re
from functools import lru_cache
from typing import Any, Callable, Dict, Iterable, Iterator, List, NamedTuple, Optional, Set, Tuple, cast

from compat_shims._libraries.tensorflow.execution_mode import graph_tests
from compat_shims.toolkit import Code, Facts, Program, Use, kept, last_line

# Names are relative to `tf` or `tf.compat.v1`. Each stands for the names below it too.
_SESSIONS = ("Session", "InteractiveSession")
_DISABLERS = ("disable_eager_execution", "disable_v2_behavior")
_ENABLERS = ("enable_eager_execution", "enable_v2_behavior", "contrib.eager.enable_eager_execution")
_RUNNERS = """placeholder sparse_placeholder sparse.placeholder train.MonitoredSession train.MonitoredTrainingSession
    train.SingularMonitoredSession train.Supervisor train.start_queue_runners train.import_meta_graph
    contrib.slim.learning contrib.slim.evaluation contrib.training.train""".split()
_BUILDERS = """Session InteractiveSession placeholder_with_default get_variable get_local_variable get_variable_scope
    variable_scope variable_op_scope make_template add_to_collection get_collection get_collection_ref GraphKeys
    get_default_graph get_default_session reset_default_graph global_variables trainable_variables all_variables
    local_variables variables_initializer global_variables_initializer local_variables_initializer
    initialize_all_variables tables_initializer GraphDef assign assign_add assign_sub layers nn.rnn_cell nn.dynamic_rnn
    nn.static_rnn summary.merge_all train.Saver train.batch train.shuffle_batch train.string_input_producer
    train.slice_input_producer train.get_or_create_global_step contrib.layers contrib.slim contrib.rnn contrib.seq2seq
    contrib.legacy_seq2seq contrib.framework contrib.learn contrib.tpu""".split()
# TensorFlow 2 has these too, so they count only in a file known to be older.
_SHARED_BUILDERS = ("gradients", "estimator", "import_graph_def", "test.TestCase")

_PORTED = ("tensorflow.compat.v1", "tensorflow.python.framework.ops.disable_eager_execution")
_KERAS_2 = ("tf_keras", "tensorflow.python.keras")
_KERAS = re.compile(r"(tensorflow\.([\w.]+\.)?)?keras\b")
_KERAS_LOADERS = frozenset(["load_model", "model_from_json", "model_from_yaml"])
_KERAS_MODELS = _KERAS_LOADERS | {"Sequential", "Model", "applications"}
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
    """Each attribute lists the lines that show one thing. Those with `compat` spell it through tf.compat.v1."""

    def __init__(self, code: Code, program: Program) -> None:
        self.code = code
        self.facts = cast(Facts, code.facts)
        self._deferred = [span(node) for node in ast.walk(self.facts.tree) if _runs_later(node)]
        uses = (use for use in self.facts.uses if use.name.startswith("tensorflow."))
        self._named = [(*_relative(use.name, program), use) for use in uses]

        self.enables_eager = self._uses(_ENABLERS, compat=None)
        self.disables_eager = self._uses(_DISABLERS, compat=None)
        self.sessions = self._uses(_SESSIONS)
        self.compat_sessions = self._uses(_SESSIONS, compat=True)
        self.runners = self._uses(_RUNNERS)
        self.runners += [Line(code, number, what, False) for number, what in graph_tests.session_blocks(code)]
        own_graphs = [span(node) for node in ast.walk(self.facts.tree) if _enters_graph(node)]
        self.default_graph_runners = [line for line in self.runners if not _within(line.number, own_graphs)]
        self.compat_runners = self._uses(_RUNNERS, compat=True)
        optimizers = [name for name, _, _ in self._named if name.startswith("train.") and "Optimizer" in name]
        self.builders = self._uses(_BUILDERS + optimizers)
        self.shared_builders = self._uses(_SHARED_BUILDERS)
        self.fetches = [self._call_line(call) for call in self._calls(("run", "eval")) if _is_fetch(call)]

        self.compat_placeholders = [line for line in self.compat_runners if line.what.endswith("placeholder")]
        self.ported = [self._use_line(use) for use in self.facts.uses if use.name.startswith(_PORTED)]
        self.keras_2 = [self._use_line(use) for use in self.facts.uses if use.name.startswith(_KERAS_2)]

        keras = [(use.name.split("."), use) for use in self.facts.uses if _KERAS.match(use.name)]
        self.keras_models = [self._use_line(use) for parts, use in keras if use.call and _KERAS_MODELS & {*parts}]
        self.keras_models += [self._use_line(use) for parts, use in keras if parts[-1] == "Model" and not use.call]
        self.keras_loads = [self._use_line(use) for parts, use in keras if parts[-1] in _KERAS_LOADERS]
        self.keras_layers = [self._use_line(use) for parts, use in keras if "layers" in parts]
        self.compiles = [line for line in self._methods(("compile",)) if line.what != "calls re.compile()"]
        self.trains = self._methods(_KERAS_TRAINING)
        self.infers = self._methods(name for name in _KERAS_INFERENCE if not _is_defined(name, program))
        self.infers += [self._use_line(use) for parts, use in keras if parts[-1] in ("function", "gradients")]

        has_other_tensors = any(use.name.partition(".")[0] in ("torch", "paddle") for use in self.facts.uses)
        is_graph_code = self.sessions or self.compat_sessions or self.runners or self.compat_runners
        self.eager_idioms: List[Line] = []
        if self._named:
            reads = self._methods(() if has_other_tensors else ("numpy",))
            # Graph code may use a tape, and read values in a function that it gives to tf.py_function.
            outside = [line for line in reads if not self._is_deferred(line.number)]
            self.eager_idioms = outside if is_graph_code else reads + self._uses(("GradientTape",))

    def is_certain(self, number: int) -> bool:
        return self.code.module == "__main__" or not self._is_deferred(number)

    def _is_deferred(self, number: int) -> bool:
        return _within(number, self._deferred)

    def _uses(self, names: Iterable[str], compat: Optional[bool] = False) -> List[Line]:
        """A plain name under a version check is for some other TensorFlow; tf.compat.v1 under one is for this."""
        below = tuple(name + "." for name in names)
        return [
            self._use_line(use)
            for name, is_compat, use in self._named
            if (name + ".").startswith(below) and compat in (None, is_compat) and (is_compat or not use.conditional)
        ]

    def _calls(self, methods: Iterable[str]) -> Iterator[Any]:
        wanted = set(methods)
        return (call for call in self.facts.calls if getattr(call.func, "attr", None) in wanted)

    def _methods(self, methods: Iterable[str]) -> List[Line]:
        return [self._call_line(call) for call in self._calls(methods)]

    def _use_line(self, use: Use) -> Line:
        what = "uses " + use.name.replace("tensorflow.", "tf.", 1)
        return Line(self.code, use.node.lineno, what, self.is_certain(use.node.lineno))

    def _call_line(self, call: Any) -> Line:
        what = f"calls {_receiver(call)}.{call.func.attr}()"
        return Line(self.code, call.lineno, what, self.is_certain(call.lineno))


class _Read(Dict[Tuple[Code, Program], Needs]):
    """The files read so far."""


class _Alike(Dict[Tuple[Any, ...], Needs]):
    """By the file, and by all that its needs take from the program."""


def of(code: Code, program: Program) -> Optional[Needs]:
    """Of every line, whether it can run or not."""
    read = kept(_Read)
    if (code, program) not in read and code.facts is not None:
        # `check` has a program for each script, and most of them say the same about a file that they share.
        assigned = frozenset(name for names in program.gathered(_assigned).values() for name in names)
        key = (code, assigned, *(_is_defined(method, program) for method in _KERAS_INFERENCE))
        alike = kept(_Alike)
        if key not in alike:
            alike[key] = Needs(code, program)
        read[code, program] = alike[key]
    return read.get((code, program))


def span(node: Any) -> Tuple[int, int]:
    """The first line of a statement, and the last of its body, without any `else`."""
    return node.lineno, last_line(node.body[-1])


def _relative(name: str, program: Program) -> Tuple[str, bool]:
    """The name without its prefix, and whether it needs no shim."""
    rest = name[len("tensorflow.") :]
    for spelling in ("compat.v1.", "python.framework.ops."):
        if rest.startswith(spelling):
            return rest[len(spelling) :], True
    # A program that assigns `tf.Session = tf.compat.v1.Session` has ported itself.
    return rest, any(name in assigned for assigned in program.gathered(_assigned).values())


def _assigned(program: Program, code: Code) -> Set[str]:
    return {name for name in (code.facts.assigned if code.facts else ()) if name.startswith("tensorflow.")}


def _is_defined(method: str, program: Program) -> bool:
    return bool(program.first(_defining(method)))


@lru_cache(maxsize=None)
def _defining(method: str) -> Callable[[Program, Code], bool]:
    return lambda program, code: code.facts is not None and method in code.facts.defined


def _receiver(call: Any) -> str:
    return str(getattr(call.func.value, "id", None) or getattr(call.func.value, "attr", ""))


def _is_fetch(call: Any) -> bool:
    """Whether a call has a session compute something. Running an initializer is part of many a Keras preamble."""
    first = "".join(map(ast.dump, call.args[:1]))
    if call.func.attr == "eval":
        return not first or "feed" in first or isinstance(call.args[0], ast.Dict)
    is_session = "sess" in ast.dump(call.func).lower() or len(_receiver(call)) == 1
    return is_session and "init" not in first


def _within(number: int, spans: Iterable[Tuple[int, int]]) -> bool:
    return any(first <= number <= last for first, last in spans)


def _enters_graph(node: ast.AST) -> bool:
    return isinstance(node, ast.With) and any("as_default" in ast.dump(item) for item in node.items)


def _runs_later(node: ast.AST) -> bool:
    is_main_guard = isinstance(node, ast.If) and "__main__" in ast.dump(node.test)
    return is_main_guard or isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef))
