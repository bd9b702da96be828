"""For `check` and `fix`: calls of the methods that arrays lost."""

import ast
from typing import Iterator, List, Tuple

from compat_shims._libraries.numpy.array_members import REMOVED_METHODS
from compat_shims.checking import Draft, Edit, Finding, Subject, spell
from compat_shims.toolkit import SHIM, is_running


def find(subject: Subject) -> Iterator[Finding]:
    for _, method in _calls(subject):
        shim = subject.entry("np.ndarray." + method.attr)
        message = f"If this is an array: it lost {method.attr}() in NumPy {shim.removed}."
        yield subject.finding(method, SHIM, "." + method.attr, message, shim)


def rewrites(subject: Subject, draft: Draft) -> Iterator[List[Edit]]:
    for call, method in _calls(subject):
        if subject.objects.is_librarys(method):
            with draft.attempt():
                if method.attr == "tostring":
                    yield [draft.attribute_renamed(method, "tobytes")]
                elif method.attr == "ptp":
                    function, imports = spell(subject, draft, ["numpy.ptp"], method, subject.facts.scope)
                    yield [*imports, *draft.method_as_function(call, function)]


def _calls(subject: Subject) -> Iterator[Tuple[ast.Call, ast.Attribute]]:
    for name, (removed, _) in REMOVED_METHODS.items():
        if name not in subject.facts.attributes or subject.program_mentions(["def " + name]):
            continue
        functions = {use.node for use in subject.facts.uses}
        for method in subject.facts.attributes[name] if is_running("numpy", ">=" + removed) else ():
            call = subject.parent_of(method)
            if isinstance(call, ast.Call) and method not in functions and not subject.objects.is_foreign(method):
                yield call, method
