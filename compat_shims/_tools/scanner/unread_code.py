"""Code that a file runs and that we do not get to read: modules out of sight, and names and programs in strings."""

import ast
import re
import sys
import textwrap
from importlib.util import find_spec
from typing import Dict, Iterator, List

from compat_shims._engine.dating.code import imports_a_library
from compat_shims._engine.dating.outline import SURE
from compat_shims._engine.model.advice import NOTE, UNKNOWN
from compat_shims._engine.process import names, state
from compat_shims._engine.review import installed, tracing
from compat_shims._engine.review.findings import Finding
from compat_shims._engine.review.subjects import Subject
from compat_shims._engine.syntax import sources
from compat_shims._engine.syntax.bindings import chain
from compat_shims._engine.syntax.facts import Use, keyword, text_in
from compat_shims._engine.syntax.guards import last_name

_RUN_IT = "run the program with `compat-shims run --report FILE`"
_BEFORE_A_LINE = re.compile(r"""\\n|["']""")


def find(subject: Subject) -> Iterator[Finding]:
    yield from _unseen_modules(subject)
    if not subject.code.is_helper:
        yield from _computed_names(subject)
        yield from _programs_in_strings(subject)


def _unseen_modules(subject: Subject) -> Iterator[Finding]:
    """Either the import fails, or the module comes from a place that we cannot see and may be old."""
    is_old = any(library.is_dated and subject.era(library).is_old() for library in subject.libraries)
    first_imports: Dict[str, Use] = {}
    for use in subject.facts.uses:
        if isinstance(use.node, (ast.Import, ast.ImportFrom)) and not use.conditional and _is_unseen(subject, use.name):
            if is_old or _is_sure_to_run(subject, use.node.lineno):
                first_imports.setdefault(use.name.partition(".")[0], use)
    # Working code is often checked in an environment that lacks its other packages.
    category = UNKNOWN if is_old else NOTE
    for package, use in first_imports.items():
        message = f"{package} is neither installed nor among the program's files, so it was not checked."
        yield subject.finding(use.node, category, package, message, fix="install it, or check it with this file")


def _is_unseen(subject: Subject, name: str) -> bool:
    package, programs = name.partition(".")[0], subject.programs
    if _is_at_hand(package) or programs.has_module_named(package):
        return False
    return programs.workspace.modules.find(subject.code, name) is None


def _is_sure_to_run(subject: Subject, line: int) -> bool:
    """A library may well have a module for a package that its user does not need."""
    return any(each.scripts and subject.chance_in(each, line) == SURE for each in subject.programs_holding_it())


@state.cached
def _is_at_hand(package: str) -> bool:
    return package in sys.modules or package in state.libraries.by_root or find_spec(package) is not None


def _computed_names(subject: Subject) -> Iterator[Finding]:
    for call in subject.facts.calls:
        function = last_name(call.func)
        if function == "getattr" and len(call.args) == 2:
            yield from _looked_up(subject, call)
        elif function in ("import_module", "__import__") and call.args:
            yield from _imported(subject, call, function)
        elif function in ("exec", "eval") and isinstance(call.func, ast.Name) and not keyword(call, "session"):
            yield from _executed(subject, call, function)


def _looked_up(subject: Subject, call: ast.Call) -> Iterator[Finding]:
    root, rest = chain(call.args[0]) or ("", "")
    owners = [name + rest for name in subject.facts.scope.lookup(root) or () if name and installed.libraries_of(name)]
    attribute = text_in(call.args[1])
    if owners and attribute:
        yield from _if_missing(subject, call, f"{owners[0]}.{attribute}")
    elif any(library.on_demand is None for name in owners for library in installed.libraries_of(name)):
        message = f"A name in {names.shortened(owners[0])} is looked up by getattr, and was not checked."
        yield subject.finding(call, NOTE, "getattr", message)


def _imported(subject: Subject, call: ast.Call, function: str) -> Iterator[Finding]:
    module = text_in(call.args[0])
    if module and installed.libraries_of(module):
        yield from _if_missing(subject, call, module)
    elif subject.libraries:
        yield subject.finding(call, NOTE, function, f"What {function}() runs was not checked.")


def _if_missing(subject: Subject, call: ast.Call, name: str) -> Iterator[Finding]:
    if installed.load(installed.libraries_of(name)[0]).problem or subject.program_supplies(name):
        return
    steps = tracing.trace(name)
    if any(step.is_patched() for step in steps) or (steps[-1].value is state.ABSENT and not steps[-1].needs):
        message = f"{names.shortened(name)} is asked for by a string, and is missing without compat_shims."
        yield subject.finding(call, UNKNOWN, names.shortened(name), message, fix="write the name out in the code")


def _executed(subject: Subject, call: ast.Call, function: str) -> Iterator[Finding]:
    if not subject.libraries:
        return
    source = (subject.written_value(call.args[0]) if call.args else None) or call
    roots = [root for node in ast.walk(source) for root in re.findall(r"\b(\w+)\.", text_in(node))]
    meanings = [name for root in roots for name in subject.facts.scope.lookup(root) or () if name]
    if any(map(installed.libraries_of, meanings)):
        message = f"{function}() runs a string that uses a library, and code in strings is not checked."
        yield subject.finding(call, UNKNOWN, function, message, fix=_RUN_IT)
    else:
        yield subject.finding(call, NOTE, function, f"What {function}() runs was not checked.")


def _programs_in_strings(subject: Subject) -> Iterator[Finding]:
    for node in _strings_with_imports(subject):
        text = textwrap.dedent(text_in(node)).strip()
        is_several_statements = "\n" in text or ";" in text
        if is_several_statements and imports_a_library(text) and sources.parse(text):
            message = "This string is a program that imports a library, and code in strings is not checked."
            yield subject.finding(node, UNKNOWN, "string", message, fix=_RUN_IT)


def _strings_with_imports(subject: Subject) -> List[ast.AST]:
    # Few files import a library anywhere but in a statement, and the rest need not be walked.
    statements = {line for _, line in subject.facts.imports}
    lines = enumerate(subject.code.text.split("\n"), 1)
    others = "\n".join(line for number, line in lines if "import" in line and number not in statements)
    if not imports_a_library(_BEFORE_A_LINE.sub("\n", others)):
        return []
    docstrings = {node.value for node in subject.nodes if isinstance(node, ast.Expr)}
    return [node for node in subject.nodes if "import" in text_in(node) and node not in docstrings]
