"""The parameters of the functions, classes and methods in an unzipped wheel, for release_history.py."""

import ast
import re
import textwrap
from functools import lru_cache
from pathlib import Path
from typing import Dict, Iterator, List, NamedTuple, Optional, Tuple

from released_apis import Release, Symbol

REQUIRED, ANY_KEYWORD = "", "**"
# Each parameter with its default, as source.
Parameters = Dict[str, str]
_DOCSTRING = re.compile(r'(?s)""".*?"""')
_BLOCK = re.compile(r"(?m)^(def|class) (\w+)(?:.*\n)(?:[ \t)#\]].*\n|\n)*")
_IMPORT = re.compile(r"(?m)^from ((?:tensorflow|keras)[\w.]*) import \(?\s*(\w+)(?: as (\w+))?")


class Source(NamedTuple):
    blocks: Dict[str, str]
    imports: Dict[str, Tuple[str, str]]


@lru_cache(maxsize=2000)
def _source(file: Path) -> Source:
    """Parsing whole files would take ten times as long, and only their headers matter."""
    file = file if file.exists() else file.with_suffix("") / "__init__.py"
    text = _DOCSTRING.sub('""', file.read_text(encoding="utf-8")) if file.exists() else ""
    imports = {alias or name: (module, name) for module, name, alias in _IMPORT.findall(text)}
    return Source({match[2]: match[0] for match in _BLOCK.finditer(text)}, imports)


@lru_cache(maxsize=None)
def _parsed(header: str) -> Parameters:
    arguments = ast.parse(textwrap.dedent(header) + " pass").body[0].args
    positional = [*arguments.posonlyargs, *arguments.args]
    defaults = [None] * (len(positional) - len(arguments.defaults)) + arguments.defaults + arguments.kw_defaults
    pairs = zip([*positional, *arguments.kwonlyargs], defaults)
    found = {each.arg: ast.unparse(value) if value else REQUIRED for each, value in pairs}
    found = {name: value for name, value in found.items() if name not in ("self", "cls")}
    return {**found, ANY_KEYWORD: REQUIRED} if arguments.kwarg else found


def _functions(block: str, indent: str) -> Dict[str, Parameters]:
    headers = re.finditer(
        rf"(?m)^{indent}def (\w+)\((?s:.*?)\)(?: *->[^\n:]+| *-> *[\w.]*[\[(](?s:.*?)[\])])?:(?= *(#.*)?$)", block
    )
    found = {}
    for header in headers:
        try:
            found.setdefault(header[1], _parsed(header[0]))
        except SyntaxError:
            continue
    return found


def _definition(release: Release, symbol: Symbol) -> Optional[Tuple[Symbol, str]]:
    source = _source(release.file_of(symbol.module))
    if symbol.name in source.blocks:
        return symbol, source.blocks[symbol.name]
    origin = Symbol(*source.imports.get(symbol.name, symbol))
    return None if origin == symbol else _definition(release, origin)


def _lineage(release: Release, symbol: Symbol) -> Iterator[str]:
    """The source of a class and of its bases."""
    found = _definition(release, symbol)
    if found is None:
        return
    home, block = found
    yield block
    bases = re.match(r"class \w+\(([^)]*)", block)
    for base in re.findall(r"[\w.]+", bases[1]) if bases else ():
        module, _, name = base.rpartition(".")
        imported = _source(release.file_of(home.module)).imports.get(module)
        if imported or (not module and name != home.name):
            yield from _lineage(release, Symbol(".".join(imported) if imported else home.module, name))


def signatures(release: Release, symbol: Symbol, with_methods: bool) -> Dict[str, Parameters]:
    """By what follows the public name: nothing for the call itself, and `.name` for a method."""
    found = _definition(release, symbol)
    if found is None:
        return {}
    if found[1].startswith("def"):
        return dict(zip([""], _functions(found[1], "").values()))
    classes = [_methods(block) for block in _lineage(release, symbol)]
    methods = {name: each for members in reversed(classes) for name, each in members.items()}
    public = {"." + name: each for name, each in methods.items() if with_methods and not name.startswith("_")}
    constructors = [members["__init__"] for members in classes if "__init__" in members]
    return {"": _with_inherited(constructors), **public} if constructors else public


@lru_cache(maxsize=4000)
def _methods(block: str) -> Dict[str, Parameters]:
    indent = re.search(r"(?m)^( +)def ", block)
    return _functions(block, indent[1]) if indent else {}


def _with_inherited(constructors: List[Parameters]) -> Parameters:
    """A constructor that takes any keyword is taken to hand those on to its base's."""
    own, *above = constructors
    if ANY_KEYWORD not in own or not above:
        return own
    return {**_with_inherited(above), **{name: value for name, value in own.items() if name != ANY_KEYWORD}}
