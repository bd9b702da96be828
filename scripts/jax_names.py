"""Write the catalog's table of the names that JAX has gained and lost, and of what else each one is called.

    python scripts/jax_names.py JAX_CLONE [FOLDER...]

JAX_CLONE is a git clone of JAX with its tags. Each FOLDER holds a release that has no tag there, installed with
`pip install --no-deps --target FOLDER jax==VERSION`. Use a Python that can parse the newest release.
"""

import re
import sys
from collections import defaultdict
from pathlib import Path
from typing import Dict, Iterator, List, Set, Tuple

from jax_sources import Release, as_numbers, from_clone, from_folder

TABLE = Path(__file__).resolve().parents[1] / "compat_shims" / "_libraries" / "jax" / "shared" / "names.txt"
OLDEST = (0, 1, 70)
HEADER = (
    "# Written by scripts/jax_names.py. Name (a module's ends in /), added, deprecated, removed, its other names.\n"
)
# The inner modules of 2020, which no other code used.
SKIPPED = re.compile(
    r"jax\.(lax\.lax|lax_reference|nn\.functions|ops\.scatter|executor|avals|lazy|numpy\.lax_numpy\.|config\b|.*\b(jax|unsafe_map|unsafe_zip)$"
    r"|experimental\.(general_map|export\.s|checkify\.checkify_impl|jax_to_tf|slab|djax|array_serialization\.)|extend\.mlir)"
)
INNER = ("jax.interpreters.", "jax.experimental.", "jax.lib.")
MOST_TARGETS = 4


def is_public(name: str) -> bool:
    return "._" not in name


def is_offered(name: str, release: Release) -> bool:
    """Whether an imported name is there for others, and not for the module's own use."""
    (parent, _, leaf), origin = name.rpartition("."), release.origin(name)
    if name in release.deprecated or parent == "jax" or leaf in release.modules[parent].exported:
        return True
    is_facade = release.modules[parent].definitions < 6 and not parent.startswith("jax.experimental.")
    return is_facade and origin.startswith("jax") and origin not in release.modules


class History:
    """Follows each definition through the releases, also when it moves to another module."""

    def __init__(self, releases: List[Release]) -> None:
        self.releases = releases
        self.modules = {name for release in releases for name in release.modules}
        # For each name, the definition that it stands for in each release that has it.
        self.meanings: Dict[str, Dict[int, str]] = defaultdict(dict)
        self.names: Dict[str, Set[str]] = defaultdict(set)
        self.offered: Set[str] = set()
        before: Dict[str, str] = {}
        for index, release in enumerate(releases):
            before = self._identify(release, before)
            for name in {*filter(is_public, release.bound), *before}:
                origin = release.origin(name)
                # Two names for `typing.Any` are not one thing.
                thing = before.get(origin, origin if origin.startswith("jax") and "typing" not in origin else name)
                self.meanings[name][index] = thing
                if name in before or is_offered(name, release):
                    self.names[thing].add(name)
                    self.offered.add(name)

    def _identify(self, release: Release, before: Dict[str, str]) -> Dict[str, str]:
        defined = {name for name, to in release.bound.items() if to is None} | set(release.modules)
        gone = defaultdict(list)
        for name in sorted(before.keys() - defined):
            gone[name.rpartition(".")[2]].append(name)
        now = {}
        for name in sorted(defined):
            moved = gone[name.rpartition(".")[2]]
            moved = [old for old in moved if release.origin(old) == name] or [
                old
                for old in moved
                if len(moved) == 1 and old not in release.bound and (old in self.modules) == (name in self.modules)
            ]
            now[name] = before.get(name) or (before[moved[0]] if moved else f"{name}@{release.version}")
        return now

    def other_names(self, name: str) -> List[str]:
        """What the same thing is called in releases that lack this name: public names first, then the newest."""
        meanings, last = self.meanings[name], len(self.releases) - 1
        thing = meanings[max(meanings) if max(meanings) < last else min(meanings)]
        where = {}
        for other in self.names[thing]:
            elsewhere = {index: each for index, each in self.meanings[other].items() if index not in meanings}
            is_namesake = is_public(other) and other.rpartition(".")[2] == name.rpartition(".")[2]
            # A name that stood for something else while this one was missing is no safe target.
            if not SKIPPED.match(other) and (is_namesake or set(elsewhere.values()) == {thing}):
                where[other] = set(elsewhere)
        if max(meanings) < last:
            where = {other: {index for index in found if index > min(meanings)} for other, found in where.items()}
        newest = self.releases[-1]
        ranked = sorted(
            filter(where.get, where),
            key=lambda other: (
                not is_public(other) or other in newest.deprecated or max(self.meanings[other]) < last,
                -max(where[other]),
                other.startswith(INNER),
                other in newest.deprecated,
                not is_public(other),
                other.rpartition(".")[2] != name.rpartition(".")[2],
                len(other),
                other,
            ),
        )
        covered: Set[int] = set()
        chosen = []
        for other in ranked:
            if where[other] - covered:
                chosen.append(other)
                covered |= where[other]
        return chosen[:MOST_TARGETS]

    def rows(self) -> Iterator[str]:
        versions = [release.version for release in self.releases]
        for name in sorted(filter(is_public, self.offered)):
            first, last = self.span(name)
            if (first, last) == (0, len(versions) - 1) or SKIPPED.match(name):
                continue
            others = self.other_names(name)
            is_module = any(name in self.releases[index].modules for index in self.meanings[name])
            # Without another name, a row is worth having only for what it says beyond its module's.
            is_news = self.span(name.rpartition(".")[0]) != (first, last)
            # Of the inner modules' names, those that were gone by 2022 are left out.
            if name.startswith(INNER) and name.count(".") > 2 and as_numbers(versions[last]) < (0, 3):
                is_news = False
            if others or is_module or is_news:
                added = versions[first] if first else "-"
                deprecated = next((each.version for each in self.releases if name in each.deprecated), "-")
                removed = versions[last + 1] if last + 1 < len(versions) else "-"
                yield " ".join([name + "/" * is_module, added, deprecated, removed, *others]) + "\n"

    def span(self, name: str) -> Tuple[int, int]:
        return min(self.meanings[name], default=0), max(self.meanings[name], default=0)


def write(releases: List[Release]) -> None:
    history = History(sorted(releases, key=lambda release: as_numbers(release.version)))
    TABLE.write_text(HEADER + "".join(history.rows()), encoding="utf-8")


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    write([*from_clone(sys.argv[1], OLDEST), *(from_folder(Path(folder)) for folder in sys.argv[2:])])
