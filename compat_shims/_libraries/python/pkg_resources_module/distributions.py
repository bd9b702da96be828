"""Installed distributions and their entry points as `pkg_resources` showed them, on `importlib.metadata`."""

from importlib import metadata
from typing import Any, Dict, Iterable, Iterator, List, Optional

from packaging.utils import canonicalize_name

from compat_shims._libraries.python.pkg_resources_module import requirements
from compat_shims._libraries.python.pkg_resources_module.requirements import Requirement

__all__ = [
    "ContextualVersionConflict",
    "Distribution",
    "DistributionNotFound",
    "EntryPoint",
    "ResolutionError",
    "UnknownExtra",
    "VersionConflict",
    "WorkingSet",
    "find_distributions",
    "get_distribution",
    "get_entry_info",
    "get_entry_map",
    "iter_entry_points",
    "load_entry_point",
    "require",
    "working_set",
]


class ResolutionError(Exception):
    pass


class UnknownExtra(ResolutionError):
    pass


class DistributionNotFound(ResolutionError):
    @property
    def req(self) -> Any:
        return self.args[0]

    def __str__(self) -> str:
        return f"No distribution is installed for {self.req}" if self.args else ""


class VersionConflict(ResolutionError):
    @property
    def dist(self) -> Any:
        return self.args[0]

    @property
    def req(self) -> Any:
        return self.args[1]

    def report(self) -> str:
        return f"{self.req} is needed, and {self.dist} is installed"


class ContextualVersionConflict(VersionConflict):
    pass


class EntryPoint:
    def __init__(
        self, name: str, module_name: str, attrs: Iterable[str] = (), extras: Iterable[str] = (), dist: Any = None
    ) -> None:
        self.name, self.module_name, self.dist = name, module_name, dist
        self.attrs, self.extras = tuple(attrs), tuple(extras)

    @classmethod
    def parse(cls, src: str, dist: Any = None) -> "EntryPoint":
        name, value = (part.strip() for part in src.split("=", 1))
        entry = metadata.EntryPoint(name, value, "")
        return cls(name, entry.module, entry.attr.split(".") if entry.attr else (), entry.extras, dist)

    def resolve(self) -> Any:
        try:
            return metadata.EntryPoint(self.name, self._target(), "").load()
        except AttributeError as error:
            raise ImportError(str(error)) from error

    def load(self, require: bool = True) -> Any:
        """The distribution's pins are not checked, since running beside other versions is the point."""
        return self.resolve()

    def _target(self) -> str:
        return self.module_name + (":" + ".".join(self.attrs) if self.attrs else "")

    def __str__(self) -> str:
        return f"{self.name} = {self._target()}"


class Distribution:
    def __init__(self, found: metadata.Distribution) -> None:
        self._found = found
        fields = found.metadata
        self.project_name = requirements.safe_name(fields["Name"])
        self.key = self.project_name.lower()
        self.version = fields["Version"]
        self.extras = fields.get_all("Provides-Extra") or []
        self.location = str(found.locate_file(""))

    @property
    def parsed_version(self) -> Any:
        return requirements.parse_version(self.version)

    def as_requirement(self) -> Requirement:
        return Requirement(f"{self.project_name}=={self.version}")

    def requires(self, extras: Iterable[str] = ()) -> List[Requirement]:
        for extra in set(map(canonicalize_name, extras)).difference(map(canonicalize_name, self.extras)):
            raise UnknownExtra(f"{self} has no extra {extra!r}")
        return [
            each
            for each in map(Requirement, self._found.requires or ())
            if not each.marker or any(each.marker.evaluate({"extra": extra}) for extra in ("", *extras))
        ]

    def has_metadata(self, name: str) -> bool:
        return self._found.read_text(name) is not None

    def get_metadata(self, name: str) -> str:
        text = self._found.read_text(name)
        if text is None:
            raise FileNotFoundError(f"the metadata of {self} has no {name}")
        return text

    def get_metadata_lines(self, name: str) -> Iterator[str]:
        return requirements.yield_lines(self.get_metadata(name))

    def get_entry_map(self, group: Optional[str] = None) -> Dict[str, Any]:
        groups: Dict[str, Any] = {}
        for each in self._found.entry_points:
            groups.setdefault(each.group, {})[each.name] = EntryPoint.parse(f"{each.name}={each.value}", self)
        return groups if group is None else groups.get(group, {})

    def __str__(self) -> str:
        return f"{self.project_name} {self.version}"

    def __repr__(self) -> str:
        return f"{self} ({self.location})"


class WorkingSet:
    def __init__(self, entries: Optional[Iterable[str]] = None) -> None:
        self._where: Dict[str, Any] = {} if entries is None else {"path": list(entries)}

    @property
    def by_key(self) -> Dict[str, Distribution]:
        found: Dict[str, Distribution] = {}
        for each in metadata.distributions(**self._where):
            # An interrupted uninstall leaves a folder with no metadata.
            if each.read_text("METADATA") or each.read_text("PKG-INFO"):
                distribution = Distribution(each)
                found.setdefault(distribution.key, distribution)
        return found

    def __iter__(self) -> Iterator[Distribution]:
        return iter(self.by_key.values())

    def find(self, req: Requirement) -> Optional[Distribution]:
        found = next(map(Distribution, metadata.distributions(name=req.name, **self._where)), None)
        if found is not None and found.version not in req:
            raise VersionConflict(found, req)
        return found

    def require(self, *texts: Any) -> List[Distribution]:
        """What the named distributions need in turn is not checked: they would not pass beside other versions."""
        wanted = (each for each in requirements.parse_requirements(texts) if not each.marker or each.marker.evaluate())
        return [self._needed(each) for each in wanted]

    def iter_entry_points(self, group: str, name: Optional[str] = None) -> Iterator[EntryPoint]:
        entries = (entry for each in self for entry in each.get_entry_map(group).values())
        return (entry for entry in entries if name in (None, entry.name))

    def _needed(self, requirement: Requirement) -> Distribution:
        found = self.find(requirement)
        if found is None:
            raise DistributionNotFound(requirement, None)
        return found


working_set = WorkingSet()
require = working_set.require
iter_entry_points = working_set.iter_entry_points


def find_distributions(path_item: str, only: bool = False) -> Iterator[Distribution]:
    return iter(WorkingSet([path_item]))


def get_distribution(dist: Any) -> Distribution:
    return dist if isinstance(dist, Distribution) else require(str(dist))[0]


def get_entry_map(dist: Any, group: Optional[str] = None) -> Dict[str, Any]:
    return get_distribution(dist).get_entry_map(group)


def get_entry_info(dist: Any, group: str, name: str) -> Optional[EntryPoint]:
    return get_entry_map(dist, group).get(name)


def load_entry_point(dist: Any, group: str, name: str) -> Any:
    entry = get_entry_info(dist, group, name)
    if entry is None:
        raise ImportError(f"{dist} has no entry point {name!r} in the group {group!r}")
    return entry.load()
