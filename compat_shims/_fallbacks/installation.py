"""Finding out why an installed library is not whole, by comparing each distribution's RECORD with the disk."""

import csv
import os
import shlex
import sys
from glob import escape, glob
from typing import Iterator, List, NamedTuple, Optional

from compat_shims._library import Library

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


def examine(library: Library, location: str) -> Optional[str]:
    """What is wrong with the copy that loads from `location`, and the repair; None if nothing is."""
    home = os.path.dirname(location) if os.path.basename(location).startswith("__init__.") else location
    home = os.path.abspath(home)
    owners = list(owners_in(os.path.dirname(home), library))
    if not owners:
        return _hidden(library, home)
    sharing = [one for one in owners if any(other is not one and _share_files(one, other) for other in owners)]
    missing = {owner.name: owner.missing_files() for owner in owners}
    if sharing and any(missing[owner.name] or owner.altered_files() for owner in sharing):
        keep = max(sharing, key=lambda owner: [int(part) for part in owner.version.split(".") if part.isdigit()])
        return (
            f"{' and '.join(map(str, sharing))} were installed into the same folder, {home}, and overwrote each "
            f"other's files. No patch can mend that. Remove them all and install one: "
            f"{pip('uninstall', '-y', *(owner.name for owner in sharing))} && {pip('install', _pin(keep))}"
        )
    for owner in owners:
        if missing[owner.name]:
            return (
                f"{owner} is damaged: {len(missing[owner.name])} of its files are gone, such as "
                f"{missing[owner.name][0]}. Uninstalling another distribution that shared its folder does this. "
                f"No patch can mend that. Repair it: {pip('install', '--force-reinstall', '--no-deps', _pin(owner))}"
            )
    return None


def owners_in(site: str, library: Library) -> Iterator[Distribution]:
    """The distributions in a folder that put code into the library's package."""
    folders = tuple(package.replace(".", "/") + "/" for package in library.packages)
    for record in sorted(glob(os.path.join(escape(site), "*.dist-info", "RECORD"))):
        with open(record, encoding="utf-8", errors="replace") as file:
            lines = [line for line in file if line.startswith(folders)]
        rows = [[row[0], row[-1]] for row in csv.reader(lines) if row[0].endswith(_CODE)]
        if rows:
            name, _, version = os.path.basename(os.path.dirname(record))[: -len(".dist-info")].partition("-")
            yield Distribution(name.replace("_", "-"), version, site, rows)


def pip(*words: str) -> str:
    """A pip command for this very interpreter, quoted for the shell."""
    return " ".join(map(shlex.quote, [sys.executable, "-m", "pip", *words]))


def _pin(distribution: Distribution) -> str:
    return f"{distribution.name}=={distribution.version}"


def _share_files(one: Distribution, other: Distribution) -> bool:
    return not {path for path, _ in one.rows}.isdisjoint(path for path, _ in other.rows)


def _hidden(library: Library, home: str) -> Optional[str]:
    # A source build or a conda package has no RECORD, but it does know its version.
    if "__version__" in getattr(sys.modules.get(library.name), "__dict__", ()) or home.endswith(
        ("-packages" + os.sep + library.name)
    ):
        return None
    real = next((owner for site in sys.path for owner in owners_in(site or ".", library)), None)
    rename = (
        f"mv {shlex.quote(home)} {shlex.quote(os.path.join(os.path.dirname(home), 'my_' + os.path.basename(home)))}"
    )
    if real is not None:
        return f"{home} hides the installed {real}, since Python finds it first. Rename it: {rename}"
    return (
        f"`import {library.name}` found {home}, which is not {library.title}, and {library.title} is not installed. "
        f"Rename it and install the library: {rename} && {pip('install', library.distribution)}"
    )
