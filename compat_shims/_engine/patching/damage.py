"""Finding out why an installed library is not whole, by comparing each distribution's RECORD with the disk."""

import csv
import os
import sys
from glob import escape, glob
from typing import Iterator, List, NamedTuple, Optional

from compat_shims._engine.model.library import Library
from compat_shims._engine.model.shell import command, pip
from compat_shims._engine.process.versions import release

# A few files of a distribution may be stripped on purpose, but never its modules.
_CODE = (".py", ".so", ".pyd")


class Distribution(NamedTuple):
    name: str
    version: str
    site: str
    # Path and size of each of its files in the library's folder.
    rows: List[List[str]]

    def __str__(self) -> str:
        return f"{self.name} {self.version}"

    def missing_files(self) -> List[str]:
        return [path for path, _ in self.rows if not os.path.exists(os.path.join(self.site, path))]

    def altered_files(self) -> List[str]:
        present = ((path, os.path.join(self.site, path), size) for path, size in self.rows if size)
        return [path for path, file, size in present if os.path.exists(file) and os.path.getsize(file) != int(size)]


class Damage(NamedTuple):
    cause: str
    repair: str


def examine(library: Library, location: str) -> Optional[str]:
    knows_version = "__version__" in getattr(sys.modules.get(library.name), "__dict__", ())
    damage = find_damage(library, location, knows_version)
    return f"{damage.cause} No patch can mend that. Repair it: {damage.repair}" if damage else None


def find_damage(library: Library, location: str, knows_version: bool) -> Optional[Damage]:
    """What is wrong with the copy that loads from `location`, if anything."""
    home = os.path.dirname(location) if os.path.basename(location).startswith("__init__.") else location
    home = os.path.abspath(home)
    owners = list(owners_in(os.path.dirname(home), library))
    if not owners:
        # A source build or a conda package has no RECORD, but it does know its version.
        return None if knows_version or os.path.dirname(home).endswith("-packages") else _hidden(library, home)
    sharing = [one for one in owners if any(other is not one and _share_files(one, other) for other in owners)]
    if any(owner.missing_files() or owner.altered_files() for owner in sharing):
        keep = max(sharing, key=lambda owner: release(owner.version))
        return Damage(
            f"{' and '.join(map(str, sharing))} were installed into the same folder, {home}, and overwrote each "
            "other's files. All must go before one is installed again.",
            f"{pip('uninstall', '-y', *(owner.name for owner in sharing))} && {pip('install', _pin(keep))}",
        )
    for owner in owners:
        missing = owner.missing_files()
        if missing:
            return Damage(
                f"{owner} is damaged: {len(missing)} of its files are gone, such as {missing[0]}. "
                "Uninstalling another distribution that shared its folder does this.",
                pip("install", "--force-reinstall", "--no-deps", _pin(owner)),
            )
    return None


def owners_in(site: str, library: Library) -> Iterator[Distribution]:
    """The distributions in a folder that put code into the library's package."""
    folders = tuple(package + "/" for package in library.packages)
    for record in sorted(glob(os.path.join(escape(site), "*.dist-info", "RECORD"))):
        with open(record, encoding="utf-8", errors="replace") as file:
            lines = [line for line in file if line.startswith(folders)]
        rows = [[row[0], row[-1]] for row in csv.reader(lines) if row[0].endswith(_CODE)]
        if rows:
            name, _, version = os.path.basename(os.path.dirname(record))[: -len(".dist-info")].partition("-")
            yield Distribution(name.replace("_", "-"), version, site, rows)


def _pin(distribution: Distribution) -> str:
    return f"{distribution.name}=={distribution.version}"


def _share_files(one: Distribution, other: Distribution) -> bool:
    return not {path for path, _ in one.rows}.isdisjoint(path for path, _ in other.rows)


def _hidden(library: Library, home: str) -> Damage:
    real = next((owner for site in sys.path for owner in owners_in(site or ".", library)), None)
    folder, name = os.path.split(home)
    rename = command("move" if os.name == "nt" else "mv", home, os.path.join(folder, "my_" + name))
    if real is not None:
        return Damage(f"{home} hides the installed {real}, since Python finds it first.", rename)
    return Damage(
        f"`import {library.name}` found {home}, which is not {library.title}, and {library.title} is not installed.",
        f"{rename} && {pip('install', library.distribution)}",
    )
