"""A file cut into the parts that run separately, and what each of them leads to."""

import ast
import re
from types import MappingProxyType
from typing import Any, Dict, Iterable, List, Optional, Tuple

from compat_shims._engine.dating.constants import Constants
from compat_shims._engine.process import state
from compat_shims._engine.syntax.bindings import chain, joined
from compat_shims._engine.syntax.facts import NOT_LITERAL, Facts, text_in
from compat_shims._engine.syntax.guards import last_name

# How likely a line is to run.
NEVER, POSSIBLE, SURE = 0, 1, 2

_EMPTY: Any = MappingProxyType({})
_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
_JUMPS = (ast.Return, ast.Continue, ast.Break, ast.Raise)
_EXITS = (("sys", ".exit"), ("exit", ""), ("quit", ""))
# Methods that a base class from elsewhere may call, though the program never names them.
_HOOK = (
    r"_|(call|build|forward|run|run_trial|result|fit|predict|generate|variables)$"
    r"|(on|get|set|compute|update|reset|before|after|from|test|setup|tear)(_|[A-Z]|$)|.*_step$"
)
# Decorators that hand a function or class to something which will call it.
_REGISTERS = r"(?i)regist(?!.*serializ)|route|command|group|main|fixture|task|callback|handler|^(get|post)$"
# Each of these can reach any name in the file.
_LOOKUPS = ("globals", "eval", "exec")
_IMPORT_LINE = r"(?m)^(?:lazy +)?(?:from +([\w.]+) +)?import +(\([^)]*\)|.+)"


class Unit:
    """A module's top level, its `__main__` block, a function's body or a class. Each maps targets to their chance.

    mentions    the units of the same file that it names
    imports     the modules that it imports
    borrowed    the dotted names that it takes from them
    cell_names  in a notebook, the global names that it reads
    decorates   each decorator that it applies, with the unit that it applies it to
    """

    __slots__ = "attributes borrowed cell_names decorates file imports mentions methods name owner".split()

    def __init__(self, file: str, name: str = "", owner: Optional["Unit"] = None) -> None:
        self.file = file
        self.name = name
        # For a method, its class.
        self.owner = owner
        self.mentions: Dict[Unit, int] = {}
        self.imports: Dict[str, int] = {}
        self.borrowed: Dict[str, int] = {}
        self.cell_names: Dict[str, int] = {}
        self.attributes: Dict[str, List[ast.Attribute]] = {}
        self.methods: List[Unit] = []
        self.decorates: Tuple[Tuple[ast.expr, Unit], ...] = ()

    def shrink(self) -> None:
        """A program can have thousands of units, with most of their tables empty."""
        for table in ("mentions", "imports", "borrowed", "cell_names", "attributes", "methods"):
            if not getattr(self, table):
                setattr(self, table, _EMPTY)


class Outline:
    """`script` runs only in the file that was started. `exports` stands for a user whom we cannot see."""

    def __init__(self, file: str) -> None:
        self.body, self.script, self.exports = Unit(file), Unit(file), Unit(file)
        self.script.mentions[self.body] = self.exports.mentions[self.body] = SURE
        self.top: Dict[str, List[Unit]] = {}
        self.has_main_block = False
        self._units: List[Unit] = []
        self._chances: List[int] = []

    def unit_at(self, line: int) -> Unit:
        return self._units[line] if line < len(self._units) else self.body

    def chance_at(self, line: int) -> int:
        """Given that its unit runs."""
        return self._chances[line] if line < len(self._chances) else SURE

    def mark(self, first: int, last: int, unit: Unit, chance: int) -> None:
        self._units += [self.body] * (last + 1 - len(self._units))
        self._chances += [SURE] * (last + 1 - len(self._chances))
        self._units[first : last + 1] = [unit] * (last + 1 - first)
        self._chances[first : last + 1] = [chance] * (last + 1 - first)


def of_imports(file: str, text: str) -> Outline:
    """For a file that is not worth parsing. It may use anything of what it imports."""
    outline = Outline(file)
    for module, listed in re.findall(_IMPORT_LINE, text) if "import" in text else ():
        for name in re.findall(r"(?:^|[(,])\s*([\w.]+|\*)", listed):
            name = module if name == "*" else joined(module, name) if module else name
            outline.body.imports[name], outline.body.borrowed[name] = SURE, POSSIBLE
    return outline


def of_facts(file: str, facts: Facts) -> Outline:
    return _Builder(file, facts).outline


class _Builder:
    def __init__(self, file: str, facts: Facts) -> None:
        self.file, self.facts, self.outline = file, facts, Outline(file)
        self.units: Dict[ast.AST, Unit] = {}
        # A base class is used only if the class that derives from it is.
        self.derived: Dict[ast.AST, Unit] = {}
        body = facts.tree.body  # type: ignore[attr-defined]
        self.functions: Dict[Unit, ast.AST] = {}
        self.constants = Constants(facts)
        self.block(body, self.outline.body, SURE, None)
        for line in facts.optional_lines:
            self.outline.mark(line, line, self.outline.unit_at(line), min(POSSIBLE, self.outline.chance_at(line)))
        self.outline.top = {
            name: [self.units[node] for node in nodes] for name, nodes in facts.scope.definitions.items()
        }
        self.list_exports()
        self.link_own_names()
        self.link_other_names()
        for unit in (self.outline.body, self.outline.script, self.outline.exports, *self.units.values()):
            unit.shrink()

    def block(self, statements: List[Any], unit: Unit, chance: int, cls: Optional[Unit]) -> None:
        """Reads statements that are marked already as being in this unit, with this chance."""
        for index, node in enumerate(statements):
            if isinstance(node, (*_FUNCTIONS, ast.ClassDef)):
                self.definition(node, unit, chance, cls)
            elif isinstance(node, ast.If) and unit is self.outline.body and _is_main_test(node.test):
                self.outline.has_main_block = True
                self.branch(node.body, self.outline.script, chance, cls)
                self.branch(node.orelse, unit, min(chance, POSSIBLE), cls)
            elif isinstance(node, (ast.If, ast.While)):
                value = self.value_of(node.test, unit)
                taken, other = (
                    (POSSIBLE, POSSIBLE) if value is NOT_LITERAL else (SURE, NEVER) if value else (NEVER, SURE)
                )
                self.branch(node.body, unit, min(chance, taken), cls)
                self.branch(node.orelse, unit, min(chance, other), cls)
            elif hasattr(node, "body") or hasattr(node, "cases"):
                for field in ("body", "orelse", "finalbody"):
                    self.block(getattr(node, field, []), unit, chance, cls)
                for part in (*getattr(node, "handlers", ()), *getattr(node, "cases", ())):
                    self.branch(part.body, unit, min(chance, POSSIBLE), cls)
            elif chance and _leaves(node):
                # A line may hold two statements.
                rest = statements[index + 1 :]
                if rest and rest[0].lineno > last_line(node):
                    return self.branch(rest, unit, NEVER, cls)

    def branch(self, statements: List[Any], unit: Unit, chance: int, cls: Optional[Unit]) -> None:
        if statements:
            first = min(each.lineno for each in [statements[0], *getattr(statements[0], "decorator_list", ())])
            self.outline.mark(first, last_line(statements[-1]), unit, chance)
            self.block(statements, unit, chance, cls)

    def definition(self, node: Any, around: Unit, chance: int, cls: Optional[Unit]) -> None:
        unit = self.units[node] = Unit(self.file, node.name, cls)
        called = [each.func if isinstance(each, ast.Call) else each for each in node.decorator_list]
        is_registered = any(re.search(_REGISTERS, last_name(each)) for each in called)
        if cls is not None:
            cls.methods.append(unit)
        if isinstance(node, ast.ClassDef):
            self.derived.update(dict.fromkeys(node.bases, unit))
            # The body of a class runs where the class is defined.
            self.block(node.body, around, chance, unit)
            has_base = any(last_name(base) != "object" for base in node.bases)
            for method in unit.methods:
                if method.name.startswith("__") or (has_base and re.match(_HOOK, method.name)):
                    unit.mentions[method] = SURE if method.name == "__init__" else POSSIBLE
            is_registered = is_registered or any("TestCase" in last_name(base) for base in node.bases)
        else:
            self.functions[unit] = node
            self.branch(node.body, unit, SURE, None)
        if is_registered:
            _raise_to(around.mentions, unit, min(chance, POSSIBLE))
        elif chance and called:
            around.decorates += tuple((decorator, unit) for decorator in called)

    def value_of(self, test: ast.expr, unit: Unit) -> Any:
        if isinstance(test, ast.UnaryOp) and isinstance(test.op, ast.Not):
            value = self.value_of(test.operand, unit)
            return value if value is NOT_LITERAL else not value
        return False if last_name(test) == "TYPE_CHECKING" else self.constants.value_of(test, self.functions.get(unit))

    def list_exports(self) -> None:
        public = [unit for units in self.outline.top.values() for unit in units if not unit.name.startswith("_")]
        public += [method for unit in public for method in unit.methods if not method.name.startswith("_")]
        self.outline.exports.mentions.update(dict.fromkeys(public, POSSIBLE))
        if self.file.endswith("__init__.py"):
            passed_on = [name for meanings in self.facts.scope.bound.values() for name in meanings if name]
            self.outline.exports.borrowed = dict.fromkeys(sorted(passed_on + self.facts.scope.star_imports), POSSIBLE)

    def link_own_names(self) -> None:
        outline, is_cell = self.outline, self.facts.scope.parent is not None
        for root, rest, node, call, _, scope in self.facts.mentions:
            if root and (is_cell or root in self.facts.defined):
                unit = self.derived.get(node) or outline.unit_at(node.lineno)
                chance = min(outline.chance_at(node.lineno), SURE if call and not rest else POSSIBLE)
                owner = scope.owner_of(root)
                if is_cell and owner in (None, self.facts.scope, self.facts.scope.parent):
                    _raise_to(unit.cell_names, root, chance)
                for definition in owner.definitions.get(root, ()) if owner else ():
                    _raise_to(unit.mentions, self.units[definition], chance)
            elif call is not None and outline.chance_at(node.lineno):
                self.link_lookup(root, call, outline.unit_at(node.lineno))

    def link_lookup(self, function: str, call: ast.Call, unit: Unit) -> None:
        """Calls that find their target by a name which is known only as the program runs."""
        subject = (chain(call.args[0]) or ("",))[0] if call.args else ""
        if function == "getattr" and subject == "self" and unit.owner:
            targets: Iterable[Unit] = unit.owner.methods
        elif function in _LOOKUPS or (function == "getattr" and "__name__" in "".join(map(ast.dump, call.args[:1]))):
            targets = [self.outline.exports]
        elif last_name(call.func) == "Fire":
            targets = [self.outline.exports]
        elif last_name(call.func) == "run" and not call.args:
            # An application runner looks for `main` by itself.
            targets = self.outline.top.get("main", ())
        else:
            return
        for target in targets:
            _raise_to(unit.mentions, target, POSSIBLE)

    def link_other_names(self) -> None:
        outline = self.outline
        for name, line in self.facts.imports:
            if state.libraries.cover(name):
                continue
            chance = min(outline.chance_at(line), POSSIBLE if line in self.facts.guarded_lines else SURE)
            _raise_to(outline.unit_at(line).imports, name, chance)
        of_libraries = set()
        for use in self.facts.uses:
            if state.libraries.cover(use.name):
                of_libraries.add(use.node)
            elif not isinstance(use.node, (ast.Import, ast.ImportFrom)):
                unit = self.derived.get(use.node) or outline.unit_at(use.node.lineno)
                is_sure = use.call is not None and not use.conditional
                _raise_to(
                    unit.borrowed, use.name, min(outline.chance_at(use.node.lineno), SURE if is_sure else POSSIBLE)
                )
        for name, nodes in self.facts.attributes.items():
            for node in nodes:
                if node not in of_libraries and outline.chance_at(node.lineno):
                    outline.unit_at(node.lineno).attributes.setdefault(name, []).append(node)


def last_line(node: ast.AST) -> int:
    return getattr(node, "end_lineno", None) or max(getattr(each, "lineno", 0) for each in ast.walk(node))


def _raise_to(chances: Dict[Any, int], target: object, chance: int) -> None:
    if chance > chances.get(target, NEVER):
        chances[target] = chance


def _leaves(node: Any) -> bool:
    is_call = isinstance(node, ast.Expr) and isinstance(node.value, ast.Call)
    return isinstance(node, _JUMPS) or (is_call and chain(node.value.func) in _EXITS)


def _is_main_test(test: ast.expr) -> bool:
    is_equality = isinstance(test, ast.Compare) and isinstance(test.ops[0], ast.Eq)
    sides = [test.left, *test.comparators] if is_equality else []  # type: ignore[attr-defined]
    return "__name__" in map(last_name, sides) and "__main__" in map(text_in, sides)
