"""For `check` and `fix`: an old optimizer's defaults, formula and decay, written out.

Each call gets one edit in a round, and the next one once that has been read back.
"""

import ast
import re
from typing import Any, Dict, Iterator, List, NamedTuple

from compat_shims._libraries.keras import dialect
from compat_shims._libraries.keras.optimizers.builtin.constructors import POSITIONS, STANDALONE_DEFAULTS
from compat_shims.checking import Draft, Edit, Finding, Subject, spell, spell_helper
from compat_shims.toolkit import SILENT, Scope, is_spelled_out, literal, passed, text_in

_FORMULAS = "compat_shims._libraries.keras.optimizers.builtin.formulas:"
_WITH_OLD_FORMULA = {"RMSprop": "old_rmsprop", "Adagrad": "old_adagrad", "Nadam": "old_nadam"}
_BY_LOWER_CASE = {kind.lower(): kind for kind in POSITIONS}
# A schedule cannot be assigned to, and reads as the rate of the current step.
_TOUCHES_THE_RATE = re.compile(r"(?<!args)\.(lr|learning_rate)\b|ReduceLROnPlateau|LearningRateScheduler|schedules")
# Only the legacy classes take a new set of variables at each step.
_OWN_STEPS = ("apply_gradients", ".minimize(", "get_updates")


class Made(NamedTuple):
    """An optimizer that a call makes, or that `compile` is given by name."""

    node: Any
    kind: str
    scope: Scope
    is_legacy: bool = False

    @property
    def keywords(self) -> Dict[str, ast.keyword]:
        return {each.arg: each for each in getattr(self.node, "keywords", ())}


def optimizers_in(subject: Subject) -> Iterator[Made]:
    for traced in subject.meant():
        call = traced.use.call
        if call is None or not subject.objects.constructs(call, "keras.optimizers.Optimizer"):
            continue
        kind = getattr(traced.value, "__name__", "")
        if kind in POSITIONS:
            yield Made(call, kind, traced.use.scope, ".optimizers.legacy." in traced.use.name)
    for call, _ in subject.method_calls("keras.Model", "compile"):
        name = passed(call, 0, "optimizer")
        if text_in(name).lower() in _BY_LOWER_CASE:
            yield Made(name, _BY_LOWER_CASE[text_in(name).lower()], subject.facts.scope)


def find(subject: Subject) -> Iterator[Finding]:
    because = subject.era("keras").because()
    for made in optimizers_in(subject):
        shim = subject.entry("keras.optimizers." + made.kind)
        defaults = ", ".join(f"{name}={value}" for name, value in _old_defaults(subject, made).items())
        differences = [
            (defaults, f"Its defaults were {defaults}.", "pass those values"),
            (
                _lacks_old_formula(subject, made),
                "Its update formula changed in 2.11.",
                "tune the rate and epsilon anew",
            ),
            (_clips_together(subject, made), "clipnorm= limited all gradients together.", "write global_clipnorm="),
            (_has_old_order(subject, made), "Its positional arguments had another order.", "pass them by name"),
        ]
        for is_so, what, fix in differences:
            if is_so:
                yield subject.finding(made.node, SILENT, made.kind, f"{made.kind}: {what} {because}", shim, fix)


def rewrites(subject: Subject, draft: Draft) -> Iterator[List[Edit]]:
    for made in optimizers_in(subject):
        with draft.attempt():
            yield _next_step(subject, draft, made)


def of_decay(subject: Subject, draft: Draft) -> Iterator[List[Edit]]:
    """Keras 2.11 to 2.15 refused the keyword, so in code for Keras 2 it is more than a hint."""
    for made in optimizers_in(subject) if subject.predates("keras", "3.0") else ():
        if "decay" in made.keywords and not made.is_legacy:
            with draft.attempt():
                yield _next_step(subject, draft, made)


def for_any_keras(subject: Subject, draft: Draft) -> Iterator[List[Edit]]:
    """What tf.keras never had, and so Keras 2.15 lacks as well."""
    for made in optimizers_in(subject):
        with draft.attempt():
            yield _standalone_step(subject, draft, made)


def _standalone_step(subject: Subject, draft: Draft, made: Made) -> List[Edit]:
    call, given, defaults = made.node, made.keywords, _old_defaults(subject, made)
    if not isinstance(call, ast.Call):
        return _as_call(subject, draft, made) if defaults else []
    if _has_old_order(subject, made):
        return draft.named(call, 1, POSITIONS[made.kind][0])
    if "epsilon" in given and literal(given["epsilon"].value) is None:
        return [draft.without(call, given["epsilon"])]
    if _clips_together(subject, made):
        return [draft.keyword_renamed(call, given["clipnorm"], "global_clipnorm")]
    written = ", ".join(f"{name}={value}" for name, value in defaults.items())
    return [draft.appended(call, written)] if written else []


def _next_step(subject: Subject, draft: Draft, made: Made) -> List[Edit]:
    call, given = made.node, made.keywords
    if "lr" in given or _standalone_step(subject, draft, made):
        return []
    if not isinstance(call, ast.Call):
        return _as_call(subject, draft, made) if _lacks_old_formula(subject, made) else []
    if not is_spelled_out(call) or (made.is_legacy and subject.program_mentions(_OWN_STEPS)):
        return []
    rate = passed(call, 0, "learning_rate")
    if rate is not None and type(literal(rate)) is int:
        return [draft.replacing(rate, str(float(literal(rate))))]
    if _lacks_old_formula(subject, made):
        return _with_old_formula(subject, draft, made)
    if made.is_legacy:
        name, imports = _spelled(subject, draft, made)
        return [*imports, draft.replacing(call.func, name)]
    return _without_decay(subject, draft, made) if "decay" in given else []


def _is_standalone_before(subject: Subject, release: str) -> bool:
    return dialect.is_standalone(subject.era("keras").traits) and subject.predates("keras", release)


def _old_defaults(subject: Subject, made: Made) -> Dict[str, float]:
    defaults = dict(STANDALONE_DEFAULTS.get(made.kind, {})) if _is_standalone_before(subject, "2.4") else {}
    if made.kind != "SGD" and subject.predates("keras", "2.0"):
        defaults["epsilon"] = 1e-8
    if isinstance(made.node, ast.Call) and not is_spelled_out(made.node):
        return {}
    positional = ("learning_rate", *POSITIONS[made.kind][1])[: len(getattr(made.node, "args", ()))]
    given = {*positional, *("learning_rate" if name == "lr" else name for name in made.keywords)}
    return {name: value for name, value in defaults.items() if name not in given}


def _has_old_order(subject: Subject, made: Made) -> bool:
    old, new = POSITIONS[made.kind]
    arguments = getattr(made.node, "args", ())[1:]
    differing = next((each for at, each in enumerate(arguments) if old[at : at + 1] != new[at : at + 1]), None)
    is_number = differing is not None and not isinstance(literal(differing), (str, bool))
    return is_number and _is_standalone_before(subject, "2.3")


def _clips_together(subject: Subject, made: Made) -> bool:
    return "clipnorm" in made.keywords and _is_standalone_before(subject, "2.4")


def _lacks_old_formula(subject: Subject, made: Made) -> bool:
    is_old = made.is_legacy or subject.predates("keras", "2.11") or {"decay", "schedule_decay"} & set(made.keywords)
    function = _WITH_OLD_FORMULA.get(made.kind)
    return bool(is_old and function and subject.wrapped_by(made.node) != function)


def _spelled(subject: Subject, draft: Draft, made: Made, name: str = "") -> Any:
    name = "keras.optimizers." + (name or made.kind)
    is_standalone = dialect.is_standalone(subject.era("keras").traits)
    return spell(subject, draft, [name if is_standalone else "tensorflow." + name], made.node, made.scope)


def _as_call(subject: Subject, draft: Draft, made: Made) -> List[Edit]:
    name, imports = _spelled(subject, draft, made)
    return [*imports, draft.replacing(made.node, name + "()")]


def _with_old_formula(subject: Subject, draft: Draft, made: Made) -> List[Edit]:
    function, edits = spell_helper(subject, draft, _FORMULAS + _WITH_OLD_FORMULA[made.kind])
    schedule = made.keywords.get("schedule_decay")
    if schedule is None:
        return [*edits, *draft.wrapped(made.node, function)]
    more = "schedule_decay=" + draft.text(schedule.value)
    return [*edits, draft.without(made.node, schedule), *draft.wrapped(made.node, function, more)]


def _without_decay(subject: Subject, draft: Draft, made: Made) -> List[Edit]:
    call, decay = made.node, made.keywords["decay"]
    removal = draft.without(call, decay)
    # Nadam accepted the keyword, and never used it.
    if literal(decay.value) == 0 or made.kind == "Nadam":
        return [removal]
    rate = passed(call, 0, "learning_rate")
    if rate is None or not subject.predates("keras", "3.0") or subject.of_program(_touches_the_rate):
        function, imports = spell_helper(subject, draft, _FORMULAS + "with_decay")
        whole = subject.parent_of(call) if made.kind in _WITH_OLD_FORMULA else call
        return [*imports, removal, *draft.wrapped(whole, function, "decay=" + draft.text(decay.value))]
    schedule, imports = _spelled(subject, draft, made, "schedules.InverseTimeDecay")
    return [*imports, removal, *draft.wrapped(rate, schedule, f"decay_steps=1, decay_rate={draft.text(decay.value)}")]


def _touches_the_rate(subject: Subject) -> bool:
    return any(_TOUCHES_THE_RATE.search(code.text) for code in subject.program())
