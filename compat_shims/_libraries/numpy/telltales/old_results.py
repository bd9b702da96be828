"""In code for NumPy 1, the places that may now compute something else without a word.

`fix` erases the lost names that show that age, and states it in a comment wherever something is found here.
"""

import ast
from typing import Any, Iterator, List, Optional

from compat_shims._libraries.numpy.shared.ages import FIRST_ON_NUMPY_2, why_old
from compat_shims._libraries.numpy.telltales import narrow_values
from compat_shims.checking import Finding, Subject, lost_names
from compat_shims.toolkit import UNKNOWN, Code, Program, keyword, last_name, literal, passed, release, text_in, walk

_SETTLE = "drop any era comment or pin of NumPy 1 once the program gives the same numbers with compat_shims and without"
# The functions and methods that may combine an array with a scalar.
_COMPUTING = """sum pow divmod add subtract multiply divide true_divide floor_divide mod remainder fmod power
maximum minimum fmax fmin hypot arctan2 logaddexp equal not_equal less less_equal greater greater_equal
left_shift right_shift bitwise_and bitwise_or bitwise_xor where clip select choose union1d kron einsum outer
polyval percentile quantile nanpercentile nanquantile linspace logspace geomspace histogram histogram2d
histogramdd gradient trapz sinc angle fft ifft rfft irfft fft2 ifft2 rfft2 irfft2 fftn ifftn rfftn irfftn
result_type""".split()
_CALLS = {
    "np.linalg.eig.real": ("linalg.eig", "linalg.eigvals"),
    "np.linalg.lstsq.rcond": ("linalg.lstsq",),
    "np.linalg.solve.vectors": ("linalg.solve",),
    "np.unique.inverse": ("unique",),
    "np.floor.integers": ("floor", "ceil", "trunc", "fix"),
    "np.genfromtxt.bytes": ("genfromtxt", "loadtxt"),
}


def find(subject: Subject) -> Iterator[Finding]:
    if not subject.may_meet(subject.era("numpy").library, ">=2") or not _is_for_numpy_1(subject):
        return
    yield from _arithmetic(subject)
    for id, functions in _CALLS.items():
        shim: Any = subject.entry(id)
        for call in subject.calls_of(*("numpy." + each for each in functions)):
            if subject.runs("numpy", shim.versions) and _may_differ(subject, call, id):
                yield subject.finding(call, UNKNOWN, id, shim.reason, shim, f"{shim.fix}, and {_SETTLE}")


def _is_for_numpy_1(subject: Subject) -> bool:
    """Code whose era in another library says as much has been told so already, and keeps that era."""
    dated = (each for each in subject.libraries if each.is_dated and each.name in FIRST_ON_NUMPY_2)
    if subject.code.is_helper or any(subject.era(each).precedes(FIRST_ON_NUMPY_2[each.name]) for each in dated):
        return False
    era, programs = subject.era("numpy"), subject.programs_holding_it()
    if era.precedes("2.0") or era.follows("2.0"):
        return era.precedes("2.0")
    if why_old(subject.code) and not any(subject.era(each).is_stale for each in subject.libraries):
        # It is pinned.
        return True
    # A file that a current program shares does not take the age of an old one.
    return _shows_age(programs[0], subject.code) or all(each.first(_shows_age) for each in programs)


def _shows_age(program: Program, code: Code) -> bool:
    lost = ((removed, FIRST_ON_NUMPY_2.get(library)) for library, removed in lost_names(code))
    return any(first and release(removed) <= release(first) for removed, first in lost)


def _arithmetic(subject: Subject) -> Iterator[Finding]:
    programs = subject.programs_holding_it()
    source = next(filter(None, map(narrow_values.where_from, programs)), "")
    line = _first_arithmetic(programs[0], subject.code) if source else None
    # Where the arithmetic is in a file that cannot be dated, the file that shows the age has to stand for it.
    if source and not line and (subject.code.mentions("compat-shims") or _shows_age(programs[0], subject.code)):
        is_elsewhere = any(each.first(_first_arithmetic) for each in programs)
        line = subject.uses[0].node.lineno if is_elsewhere and subject.uses else None
    if line:
        message = (
            f"The code is for NumPy 1, and may meet narrow types such as uint8 or float32: {source}. "
            "Their arithmetic may now wrap around, or give another type."
        )
        fix = f"convert such values with int(), float() or astype(), and {_SETTLE}"
        yield subject.finding(line, UNKNOWN, "np.promotion", message, subject.entry("np.promotion.scalars"), fix)


def _first_arithmetic(program: Program, code: Code) -> Optional[int]:
    statements: List[ast.stmt] = code.facts.tree.body if code.facts else []  # type: ignore[attr-defined]
    for statement in statements:
        lines = [node.lineno for node in walk(statement) if _computes(node)]  # type: ignore[attr-defined]
        if lines:
            return min(lines)
    return None


def _computes(node: ast.AST) -> bool:
    if isinstance(node, ast.Call):
        return last_name(node.func) in _COMPUTING
    if isinstance(node, ast.Subscript):
        return last_name(node.value) in ("r_", "c_")
    if isinstance(node, ast.BinOp):
        operands = [node.left, node.right]
    elif isinstance(node, ast.AugAssign):
        operands = [node.target, node.value]
    elif isinstance(node, ast.Compare) and not isinstance(node.ops[0], (ast.Is, ast.IsNot, ast.In, ast.NotIn)):
        operands = [node.left, *node.comparators]
    else:
        return False
    return not any(map(text_in, operands)) and not all(isinstance(literal(each), (int, float)) for each in operands)


def _may_differ(subject: Subject, call: ast.Call, id: str) -> bool:
    if id == "np.linalg.lstsq.rcond":
        return passed(call, 2, "rcond") is None
    if id == "np.unique.inverse":
        return passed(call, 2, "return_inverse") is not None
    if id == "np.floor.integers":
        return not subject.is_surely_float(passed(call, 0, "x"))
    if id == "np.genfromtxt.bytes":
        is_inferred = literal(passed(call, 1, "dtype")) is None
        return keyword(call, "encoding") is None and (is_inferred or keyword(call, "converters") is not None)
    return True
