"""Versions and requirements as `pkg_resources` read them, on `packaging`."""

import re
from typing import Any, Iterator, List, Tuple

import packaging.requirements
from packaging.version import InvalidVersion, Version

__all__ = [
    "Requirement",
    "RequirementParseError",
    "parse_requirements",
    "parse_version",
    "safe_name",
    "safe_version",
    "to_filename",
    "yield_lines",
]

RequirementParseError = packaging.requirements.InvalidRequirement


def parse_version(text: str) -> Version:
    """A text such as "2.2.4-tf" was accepted, and sorted before every valid version."""
    try:
        return Version(text)
    except InvalidVersion:
        # Padding makes a local version, which sorts part by part, keep "2.10" after "2.9".
        parts = [part.zfill(8) for part in re.findall(r"[0-9]+|[a-z]+", text.lower())]
        return _Irregular("0.dev0+" + ".".join(parts or ["0"]), text)


class _Irregular(Version):
    def __init__(self, sorts_as: str, text: str) -> None:
        super().__init__(sorts_as)
        self._text = text

    def __str__(self) -> str:
        return self._text


def safe_name(name: str) -> str:
    return re.sub(r"[^A-Za-z0-9.]+", "-", name)


def safe_version(version: str) -> str:
    try:
        return str(Version(version))
    except InvalidVersion:
        return safe_name(version.replace(" ", "."))


def to_filename(name: str) -> str:
    return name.replace("-", "_")


def yield_lines(texts: Any) -> Iterator[str]:
    if isinstance(texts, str):
        stripped = (line.strip() for line in texts.splitlines())
        yield from (line for line in stripped if line and not line.startswith("#"))
    else:
        for text in texts:
            yield from yield_lines(text)


class Requirement(packaging.requirements.Requirement):
    @classmethod
    def parse(cls, text: str) -> "Requirement":
        [requirement] = parse_requirements(text)
        return requirement

    @property
    def project_name(self) -> str:
        return safe_name(self.name)

    @property
    def key(self) -> str:
        return self.project_name.lower()

    @property
    def specs(self) -> List[Tuple[str, str]]:
        return [(each.operator, each.version) for each in self.specifier]

    def __contains__(self, item: Any) -> bool:
        """`item` is a version or a distribution."""
        is_same_project = getattr(item, "key", self.key) == self.key
        return is_same_project and self.specifier.contains(getattr(item, "version", item), prereleases=True)


def parse_requirements(texts: Any) -> Iterator[Requirement]:
    lines = "\n".join(line.partition(" #")[0] for line in yield_lines(texts))
    return map(Requirement, lines.replace("\\\n", "").splitlines())
