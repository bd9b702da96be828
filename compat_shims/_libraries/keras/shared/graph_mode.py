"""Whether old Keras code described one TensorFlow graph, or ran eagerly."""

from compat_shims._libraries.keras.shared.age import CodeAge
from compat_shims.toolkit import Code, Program, users_program


def built_a_graph(made: CodeAge, doubt: str = "") -> bool:
    if made.is_old and asks_for_graph():
        return True
    return not asks_for_eager() and made.is_before("2.4", doubt)


def asks_for_graph() -> bool:
    return bool(users_program().first(_disables_eager))


def asks_for_eager() -> bool:
    return bool(users_program().first(_enables_eager))


def _disables_eager(program: Program, code: Code) -> bool:
    return _uses(code, "disable_eager_execution", "disable_v2_behavior")


def _enables_eager(program: Program, code: Code) -> bool:
    return _uses(code, "enable_eager_execution", "enable_v2_behavior")


def _uses(code: Code, *names: str) -> bool:
    facts = code.facts if any(map(code.mentions, names)) else None
    return facts is not None and any(use.name.endswith(names) for use in facts.uses)
