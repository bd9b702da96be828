"""One file under examination."""

import ast
from functools import partial
from typing import (
    Any,
    Callable,
    Dict,
    Hashable,
    Iterator,
    List,
    NamedTuple,
    Optional,
    Sequence,
    Set,
    Tuple,
    Type,
    TypeVar,
    Union,
)

from compat_shims._engine.catalog.registry import registry
from compat_shims._engine.dating.bounds import Bound
from compat_shims._engine.dating.code import Code
from compat_shims._engine.dating.era import Era
from compat_shims._engine.dating.evidence import Source
from compat_shims._engine.dating.origins import Own
from compat_shims._engine.dating.program import Program
from compat_shims._engine.model.changes import Adapt
from compat_shims._engine.model.entries import Shim
from compat_shims._engine.model.library import Library, is_under
from compat_shims._engine.process import names, state, versions
from compat_shims._engine.process.state import ABSENT
from compat_shims._engine.review import adapted, findings, installed, tracing, version_branches
from compat_shims._engine.review.documents import Document
from compat_shims._engine.review.findings import Finding
from compat_shims._engine.review.objects import Objects
from compat_shims._engine.review.programs import Programs
from compat_shims._engine.review.tracing import Step
from compat_shims._engine.syntax.bindings import all_nodes, chain, child_nodes
from compat_shims._engine.syntax.facts import Use, literal
from compat_shims._engine.syntax.guards import last_name

Answer = TypeVar("Answer")
Node = TypeVar("Node", bound=ast.AST)


class Traced(NamedTuple):
    use: Use
    steps: List[Step]
    # Steps before this one were taken where the name was imported, and not at this use.
    first_written: int
    # What the whole name leads to, or ABSENT.
    value: Any

    def node_at(self, index: int) -> Any:
        """The part of the expression that ends with a step."""
        node = self.use.node
        for _ in range(self.use.name.count(".") - index):
            node = node.value
        return node

    def is_patched(self) -> bool:
        return any(step.is_patched() for step in self.steps)

    def is_exact(self) -> bool:
        """Whether no shim on the way is less than exact, or in doubt."""
        return not any(step.trouble or (step.shim and step.shim.fidelity != "exact") for step in self.steps)


class Site(NamedTuple):
    """A call, and the entries that may wrap it. `callee` is ABSENT for a method of an object of unknown type."""

    call: ast.Call
    name: str
    callee: Any
    shims: List[Adapt]


class Subject:
    def __init__(self, document: Document, programs: Programs, original: Optional[Code] = None) -> None:
        self._original = original or programs.code(document)
        self.document = document
        self.facts = document.facts
        self.programs = programs
        self.code = Code.parsed(original.file, document.python, self.facts) if original else self._original
        programs.workspace.include(self.code)
        # The lines that `fix` may edit.
        self.reported: Set[int] = set()
        # The library whose code `fix` is moving to another distribution, if any.
        self.leaving = ""
        own_names = tuple(self.facts.assigned)
        uses = version_branches.unconditional_uses(self.facts)
        written = dict.fromkeys(use.name for use in uses)
        self._names = dict.fromkeys(
            name for name in written if installed.libraries_of(name) and not is_under(name, own_names)
        )
        self.uses = [use for use in uses if use.name in self._names]
        self.libraries = list(dict.fromkeys(each for name in self._names for each in installed.libraries_of(name)))
        self._nodes: Optional[List[ast.AST]] = None
        self._objects: Optional[Objects] = None
        self._answers: Dict[Hashable, Any] = {}
        self.traced = list(self._trace())
        # One library can hand out another's classes.
        classes = (each.steps[-1].value for each in self.traced if issubclass(type(each.steps[-1].value), type))
        self._homes_of_classes = {cls.__module__.partition(".")[0] for cls in classes}

    def era(self, library: Union[Library, str]) -> Era:
        """A pin of one library implies a version of others, which says nothing where they are not used."""
        return self.once(Subject._era, state.libraries[library] if isinstance(library, str) else library)

    def _era(self, library: Library) -> Era:
        is_used = library in self.libraries or self.programs.may_use(self._original, library)
        has_left = library not in self.libraries and any(each.stands_in_for == library.name for each in self.libraries)
        if not is_used or has_left or self.code.is_helper:
            return Era(library)
        return self.programs.era(self._original, library)

    def is_script(self) -> bool:
        return self._original.module == "__main__"

    def is_dated_by(self, library: Library) -> bool:
        """Whether a line of this file is among the evidence, as it can be through an object from another file."""
        is_loaded = library.is_dated and versions.loaded(library) is not None
        return is_loaded and any(bound.file == self.code.file for bound in self.era(library).accepted)

    def own_bounds(self, library: Library) -> List[Bound]:
        return self.programs.deciding(self._original, library).bounds_in(self._original, library)

    def first_use(self, library: Library) -> Use:
        return next(use for use in self.uses if library in installed.libraries_of(use.name))

    def program(self) -> List[Code]:
        return self.programs.related(self._original)

    def program_supplies(self, name: str) -> bool:
        return is_under(name, self.programs.assigned(self._original))

    def program_mentions(self, words: Sequence[str]) -> bool:
        return any(self.code.mentions(word) or self.programs.mentions(self._original, word) for word in words)

    def of_program(self, question: Callable[["Subject"], bool]) -> bool:
        """Ask something once for all the files of a program."""
        answers, key = self.programs.answers, (question, *self.programs.holding(self._original))
        if key not in answers:
            answers[key] = question(self)
        return answers[key]

    def runs(self, library_name: str, specifiers: str) -> bool:
        """Whether the file has to do with a library, and these are its installed versions."""
        return self.once(Subject._runs, library_name, specifiers)

    def _runs(self, library_name: str, specifiers: str) -> bool:
        library = state.libraries[library_name]
        is_used = library in self.libraries or library_name in self._homes_of_classes
        is_used = is_used or bool(versions.loaded(library) and self.era(library).is_mismatched())
        return is_used and not installed.load(library).problem and versions.in_range(library, specifiers)

    def may_meet(self, library: Library, specifiers: str) -> bool:
        """Like `runs`, and also for a file that may only be handed the library's objects."""
        is_at_hand = library.version is not None or library in self.libraries
        is_at_hand = is_at_hand or bool(versions.loaded(library) and self.programs.may_use(self._original, library))
        return is_at_hand and not installed.load(library).problem and versions.in_range(library, specifiers)

    def predates(self, library_name: str, release: str) -> bool:
        """Whether that is known, and not only guessed."""
        return self.era(state.libraries[library_name]).without_guesses().precedes(release)

    def deciding_program(self, library: str) -> Program:
        """Of the programs that hold the file, the one that takes it to be newest."""
        return self.programs.deciding(self._original, state.libraries[library])

    def programs_holding_it(self) -> List[Program]:
        return self.programs.holding(self._original)

    def chance_in(self, program: Program, line: int) -> int:
        """How sure it is that a program runs a line of the file."""
        return program.chance_of(self._original, line)

    def statement_of(self, call: ast.Call) -> Optional[ast.Expr]:
        """The statement that is nothing but this call."""
        parent = self.parent_of(call)
        return parent if isinstance(parent, ast.Expr) else None

    def parent_of(self, node: ast.AST) -> Optional[ast.AST]:
        return self.once(_parents).get(node)

    def around(self, node: ast.AST, kind: Type[Node]) -> Optional[Node]:
        """The nearest node of a kind that holds this one."""
        parent = self.parent_of(node)
        while parent is not None and not isinstance(parent, kind):
            parent = self.parent_of(parent)
        return parent

    def written_value(self, node: Optional[ast.expr]) -> Optional[ast.expr]:
        """The expression itself. For a variable it is the only value that the file gives it, or else None."""
        values = self.once(_values_by_name).get(node.id, []) if isinstance(node, ast.Name) else [node]
        return values[0] if len(values) == 1 else None

    def is_surely_float(self, node: Optional[ast.expr]) -> bool:
        return _gives_float(self, self.written_value(node))

    def own_definitions(self, node: ast.expr) -> List[Any]:
        """The program's own functions and classes that an expression may stand for, in any of its files."""
        origins = self.programs.workspace.origins.of(self.code, node)
        return [each.node for each in origins if isinstance(each, Own) and not each.is_instance]

    def calls_of(self, *functions: str) -> Iterator[ast.Call]:
        """By their dotted names, in whatever way the file spells those. A class includes its library's subclasses."""
        wanted = [value for value in map(self.objects.value_of, functions) if value is not ABSENT]
        classes = tuple(each for each in wanted if isinstance(each, type))
        for callee, calls in self.once(_calls_by_callee):
            if any(callee is each for each in wanted) or (isinstance(callee, type) and issubclass(callee, classes)):
                yield from calls

    def once(self, question: Callable[..., Answer], *details: Hashable) -> Answer:
        """`question(self, *details)`, worked out once, so that asking it for each of a file's edits stays linear."""
        key = (question, *details)
        if key not in self._answers:
            self._answers[key] = question(self, *details)
        return self._answers[key]

    def wrapped_by(self, node: ast.AST) -> str:
        """The last name of the function that is given this expression first, if any is."""
        parent = self.parent_of(node)
        return last_name(parent.func) if isinstance(parent, ast.Call) and parent.args[:1] == [node] else ""

    def method_calls(self, class_name: str, *methods: str) -> Iterator[Tuple[ast.Call, ast.Attribute]]:
        """Calls of the library's own methods, on objects that are surely of this class."""
        for method in filter(self.facts.attributes.get, methods):
            for call in self.facts.calls if method not in self.facts.stored else ():
                function = call.func
                if isinstance(function, ast.Attribute) and function.attr == method:
                    if self.objects.is_member(function, class_name):
                        yield call, function

    def meant(self) -> Iterator[Traced]:
        """A name that several star imports may have brought counts once, for the last import that has it."""
        starred: Dict[object, List[Traced]] = {}
        for traced in self.traced:
            if self.is_from_star(traced.use):
                starred.setdefault(traced.use.node, []).append(traced)
            else:
                yield traced
        for options in starred.values():
            present = [each for each in options if each.steps[-1].value is not ABSENT or each.steps[-1].shim]
            # With any other star import, or in a notebook, the name may well come from elsewhere.
            if present:
                yield present[-1]

    def call_sites(self) -> List[Site]:
        return self.once(_call_sites)

    def _find_call_sites(self) -> Iterator[Site]:
        adapted.refresh()
        named = {use.call for use in self.facts.uses}
        for traced in self.meant():
            if traced.use.call is not None and traced.value is not ABSENT:
                name = names.shortened(traced.use.name)
                yield Site(traced.use.call, name, traced.value, adapted.for_target(traced.value))
        for call in self.facts.calls:
            if call not in named and isinstance(call.func, ast.Attribute) and call.func.attr not in self.facts.defined:
                shims = [each for each in adapted.for_method(call.func.attr) if self._is_in_play(each)]
                if shims and not self.objects.is_foreign(call.func):
                    yield Site(call, "." + call.func.attr, ABSENT, shims)

    def source(self, library: str) -> Source:
        """The file as a clue sees it."""
        return Source(self.code, self.facts, state.libraries[library], self.programs.workspace.origins)

    def entry(self, shim_id: str) -> Shim:
        return registry.by_id(shim_id)

    def finding(
        self,
        at: Union[ast.AST, int],
        category: str,
        name: str,
        message: str,
        shim: Optional[Shim] = None,
        fix: str = "",
    ) -> Finding:
        """What `check` reports at a node or a line. The fix is by default the shim's."""
        return findings.at(self.document, at, category, name, message, shim, fix)

    def shimmed_calls(self, name: str) -> List[ast.Call]:
        return [
            each.use.call for each in self.traced if each.use.name == name and each.use.call and each.steps[-1].shim
        ]

    @property
    def nodes(self) -> List[ast.AST]:
        if self._nodes is None:
            self._nodes = all_nodes(self.facts.tree)
        return self._nodes

    @property
    def objects(self) -> Objects:
        if self._objects is None:
            named = {each.use.node: each.value for each in self.traced if each.value is not ABSENT}
            self._objects = Objects(named, partial(self.programs.workspace.origins.paths, self.code))
        return self._objects

    def rewritten(self, document: Document) -> "Subject":
        """Another text of the same file, which keeps its era."""
        subject = Subject(document, self.programs, self._original)
        subject.leaving = self.leaving
        return subject

    def is_from_star(self, use: Use) -> bool:
        return bool(use.scope.star_imports) and (chain(use.node) or ("",))[0] in self.facts.unbound

    def _is_in_play(self, shim: Adapt) -> bool:
        library = names.library_of(shim)
        return library in self.libraries or self.era(library).is_mismatched()

    def _trace(self) -> Iterator[Traced]:
        usable = [name for name in self._names if not installed.load(installed.libraries_of(name)[0]).problem]
        steps = {name: tracing.trace(name, self.era) for name in usable}
        for use in (each for each in self.uses if each.name in steps):
            taken, parts = steps[use.name], use.name.count(".") + 1
            if isinstance(use.node, (ast.Import, ast.ImportFrom)):
                first_written = 0
            else:
                _, rest = chain(use.node) or ("", "")
                first_written = parts - rest.count(".") - self.is_from_star(use)
            yield Traced(use, taken, first_written, taken[-1].value if len(taken) == parts else ABSENT)


def _parents(subject: Subject) -> Dict[ast.AST, ast.AST]:
    return {child: node for node in subject.nodes for child in child_nodes(node)}


def _values_by_name(subject: Subject) -> Dict[str, List[Optional[ast.expr]]]:
    values: Dict[str, List[Optional[ast.expr]]] = {}
    for node in subject.nodes:
        if isinstance(node, ast.arg):
            values.setdefault(node.arg, []).append(None)
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            parent = subject.parent_of(node)
            values.setdefault(node.id, []).append(parent.value if isinstance(parent, ast.Assign) else None)
    return values


def _calls_by_callee(subject: Subject) -> List[Tuple[Any, List[ast.Call]]]:
    found: Dict[int, Tuple[Any, List[ast.Call]]] = {}
    for traced in subject.meant():
        if traced.use.call is not None:
            found.setdefault(id(traced.value), (traced.value, []))[1].append(traced.use.call)
    return list(found.values())


def _gives_float(subject: Subject, node: Optional[ast.expr]) -> bool:
    if isinstance(node, ast.BinOp):
        return isinstance(node.op, ast.Div) or _gives_float(subject, node.left) or _gives_float(subject, node.right)
    # A library's rounding keeps the type, where that of `math` gives an int.
    if isinstance(node, ast.Call) and node.args and node.func in subject.objects.named:
        return last_name(node.func) in ("ceil", "floor", "round") and _gives_float(subject, node.args[0])
    return isinstance(literal(node), float)


def _call_sites(subject: Subject) -> List[Site]:
    return list(subject._find_call_sites())
