"""The requirements in each kind of file that a project keeps them in, all written as pip would take them."""

import ast
import json
import os
import re
import sys
from typing import Any, Callable, Iterable, Iterator, List, Mapping, NamedTuple, Set

from compat_shims._engine.dating.declared.places import LARGEST_FILE
from compat_shims._engine.reporting import log
from compat_shims._engine.syntax import sources
from compat_shims._engine.syntax.facts import text_in

_INCLUDE = re.compile(r"(?m)^[ \t-]*(?:-[rc]|--requirement|--constraint)[ \t=]*([^\s#]+)")
# `channel::name=version=build`, or the same with spaces.
_CONDA = re.compile(r"(?:[\w./-]+::)?([\w.-]+)(?: *==? *| +)(\d[\d.]*\d|\d)(?:[a-z]+\d*)?\.?\*?(?:[= ]\S+)?")
_WHEEL = re.compile(r"(?:^|/)(\w+)-(\d[\w.]*)[^/\s]*\.whl\b")
_INSTALL = re.compile(r"(?m)^[^#\n]*?\b(?:pip3?|conda|mamba)(?:', ')? ?install\b((?:\\\n|.)*)")
_ARGUMENT = re.compile(r"[A-Za-z][\w.-]*(?:\[[\w,]*\])?(?:,?[<>=~!]=?\d[\w.*]*)+")
_VERSION_MAGIC = re.compile(r"(?m)^[^#\n]*?[%']([a-z]+)_version(?:', '| +)(\d+)\.x")


class Line(NamedTuple):
    file: str
    number: int
    requirement: str
    verb: str = "asks for"


def in_file(file: str, is_relevant: Callable[[str], bool]) -> List[Line]:
    """With those of the files that it includes. One that cannot be read is reported, and counts for nothing."""
    lines: List[Line] = []
    files, seen = [file], {os.path.realpath(file)}
    for each in files:
        try:
            text = _text_of(each)
            files += _included(each, text, seen)
            if is_relevant(text):
                rows = text.lower().split("\n")
                lines += [
                    Line(each, _number(found, rows), found)
                    for found in _reader(each)(text)
                    if _is_wanted(found, is_relevant)
                ]
        except Exception as error:
            cause = str(getattr(error, "strerror", None) or error).partition("\n")[0]
            log.warning("project file", f"{each} cannot be read, so what it declares is ignored: {cause}")
    return lines


def in_cells(text: str, file: str) -> Iterator[Line]:
    """As they are typed, or as IPython has translated them."""
    for command in _INSTALL.finditer(text):
        for argument in _ARGUMENT.findall(command.group(1).partition("#")[0]):
            yield Line(file, 0, _from_conda(argument), "installs")
    for name, major in _VERSION_MAGIC.findall(text):
        yield Line(file, 0, f"{name}=={major}.*")


def _is_wanted(requirement: str, is_relevant: Callable[[str], bool]) -> bool:
    return is_relevant(requirement) or requirement.startswith("python==")


def _text_of(file: str) -> str:
    if not os.path.isfile(file):
        return ""
    if os.path.getsize(file) > LARGEST_FILE:
        raise ValueError(f"it is over the limit of {LARGEST_FILE:,} bytes")
    with open(file, "rb") as opened:
        data = opened.read()
    # PowerShell writes the output of `pip freeze` as UTF-16.
    return "\n".join(data.decode(json.detect_encoding(data), "replace").splitlines())


def _included(file: str, text: str, seen: Set[str]) -> Iterator[str]:
    for name in _INCLUDE.findall(text) if _reader(file) in (_pip, _environment) else ():
        path = os.path.realpath(os.path.join(os.path.dirname(file), name))
        if path not in seen:
            seen.add(path)
            yield path


def _number(requirement: str, rows: List[str]) -> int:
    """The first line that has both the name and the version, or else the name."""
    name, *numbers = re.findall(r"[a-z][\w-]*|\d[\d.]*", requirement.lower()) or [""]
    named = [at for at, row in enumerate(rows, 1) if name in row and re.search(rf"(?<![\w-]){name}(?![\w-])", row)]
    return next((at for at in named if numbers and numbers[0].rstrip(".") in rows[at - 1]), named[0] if named else 0)


def _reader(file: str) -> Callable[[str], Iterable[str]]:
    name = os.path.basename(file).lower()
    if name in _BY_NAME:
        return _BY_NAME[name]
    return _environment if name.endswith((".yml", ".yaml")) else _lock if name.endswith((".lock", ".toml")) else _pip


def _pip(text: str) -> Iterator[str]:
    for line in text.replace("\\\n", " ").split("\n"):
        requirement = re.split(r"(?:^|\s)(?:#|--?[a-z])", line)[0].strip()
        wheel = _WHEEL.search(requirement)
        if requirement:
            yield "==".join(wheel.groups()) if wheel else _from_conda(requirement)


def _environment(text: str) -> Iterator[str]:
    for item in re.findall(r"(?m)^[ \t]*- +([^#\n]+)", text):
        yield _from_conda(item.strip().strip("\"'"))


def _from_conda(requirement: str) -> str:
    match = _CONDA.fullmatch(requirement)
    if match is None or re.fullmatch(r"[^=]+==[^=]+", requirement):
        return requirement.rpartition("::")[2]
    name, version = match.groups()
    return f"{name}=={version}" + (".*" if version.count(".") < 2 else "")


def _setup_py(text: str) -> Iterator[str]:
    """It is never run, so only lists that are written out, in the call or in a variable, are seen."""
    nodes = list(ast.walk(sources.tree_of(text)))
    values: List[ast.AST] = [
        each.value for each in nodes if isinstance(each, ast.keyword) and each.arg == "install_requires"
    ]
    names = {each.id for value in values for each in ast.walk(value) if isinstance(each, ast.Name)}
    assignments = (each for each in nodes if isinstance(each, ast.Assign))
    values += [each.value for each in assignments if getattr(each.targets[0], "id", "") in names]
    return (line for value in values for each in ast.walk(value) for line in _pip(text_in(each)))


def _setup_cfg(text: str) -> Iterator[str]:
    from configparser import ConfigParser

    parser = ConfigParser(interpolation=None, strict=False)
    parser.read_string(text)
    return _pip(parser.get("options", "install_requires", fallback=""))


def _pyproject(text: str) -> Iterator[str]:
    table = _toml(text)
    yield from table.get("project", {}).get("dependencies", ())
    yield from _from_table(table.get("tool", {}).get("poetry", {}).get("dependencies", {}))


def _pipfile(text: str) -> Iterator[str]:
    return _from_table(_toml(text).get("packages", {}))


def _pipfile_lock(text: str) -> Iterator[str]:
    return _from_table(json.loads(text).get("default", {}))


def _lock(text: str) -> Iterator[str]:
    """Tools write these to one pattern, and they are too long to parse each time that a program starts."""
    for package in re.split(r"(?m)^\[\[packages?\]\]", text)[1:]:
        name, version = (re.search(rf'(?m)^{key} = "(.+)"', package) for key in ("name", "version"))
        if name and version:
            yield f"{name.group(1)}=={version.group(1)}"


def _from_table(table: Mapping[str, Any]) -> Iterator[str]:
    for name, entry in table.items():
        for choice in entry if isinstance(entry, list) else [entry]:
            details = choice if isinstance(choice, dict) else {"version": choice}
            if name != "python" and not details.get("optional"):
                clauses = (_from_poetry(each.strip()) for each in details.get("version", "*").split(","))
                yield name + ",".join(filter(None, clauses))


def _from_poetry(clause: str) -> str:
    match = re.fullmatch(r"([\^~]?) *(\d+(?:\.\d+)*)(\S*)", clause)
    if match is None:
        return "" if clause == "*" or "|" in clause else clause
    operator, version, rest = match.groups()
    if not operator:
        return f"=={version}{rest}"
    parts = version.split(".")
    # `^` keeps the first part that is not zero, and `~` the first two.
    kept = 2 if operator == "~" else next((at for at, part in enumerate(parts, 1) if int(part)), len(parts))
    return f">={version},=={'.'.join(parts[:kept])}.*"


def _toml(text: str) -> Any:
    if sys.version_info >= (3, 11):
        import tomllib
    else:
        import tomli as tomllib
    return tomllib.loads(text)


_BY_NAME = {
    "setup.py": _setup_py,
    "setup.cfg": _setup_cfg,
    "pyproject.toml": _pyproject,
    "pipfile": _pipfile,
    "pipfile.lock": _pipfile_lock,
}
