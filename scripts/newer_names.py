"""Write the table of public names that TensorFlow and Keras gained after TensorFlow 1.13.

    python scripts/newer_names.py FOLDER

FOLDER holds one wheel of each minor release, unzipped; only the .py files are read, and nothing is imported.

    tensorflow-1.13 ... tensorflow-2.22   from 2.6 to 2.15 with the matching keras wheel unzipped on top
    keras-2.2, keras-2.3                  standalone Keras
    keras-3.0 ...                         Keras 3

The columns are described in compat_shims/_libraries/tensorflow/shared/first_releases.py.
"""

import re
import sys
from pathlib import Path
from typing import Iterator, List, Set

from released_apis import MODULE, Release, Symbol, definitions, keras_releases, standalone_names, tensorflow_releases

TABLE = Path(__file__).parent.parent / "compat_shims/_libraries/tensorflow/shared/first_releases.txt"
V1, V2 = "compat.v1.", "compat.v2."


def main(folder: Path) -> None:
    keras = keras_releases(folder)
    releases = tensorflow_releases(folder, keras[-1])
    standalone = standalone_names(folder)
    rows = [row(name, releases, keras, standalone) for name in sorted(wanted(releases))]
    TABLE.write_text("".join(line + "\n" for line in without_repeats(rows)))


def wanted(releases: List[Release]) -> Set[str]:
    """Names of TensorFlow 2 that the oldest release lacks, and those whose compat.v2 form is another function."""
    oldest, v2 = releases[0].api, next(release.api for release in releases if release.version == "2.0")
    names = {name for release in releases if release.version[0] == "2" for name in release.api if name not in oldest}
    plain = {name for name in names if not name.startswith((V1, V2))}
    only_v1 = {name for name in names if name.startswith(V1) and name[len(V1) :] not in plain}
    changed = {V2 + name for name in oldest if name in v2 and oldest[name].name != v2[name].name}
    return plain | only_v1 | (changed & names)


def row(name: str, releases: List[Release], keras: List[Release], standalone: Set[str]) -> List[str]:
    first = next(index for index, release in enumerate(releases) if name in release.api)
    home, earlier = releases[first], releases[:first]
    symbol = home.api[name]
    in_keras = (release.version for release in keras if name in release.api or "keras." + name in release.api)
    keras_3 = next(in_keras, "") if home.version == "2.16" else ""
    parts = name.split(".")
    is_standalone = parts[0] == "keras" and parts[-1] in standalone and ".".join(parts[:-1][:2]) in standalone
    flags = (
        "m" * (symbol == MODULE) + "g" * any(name not in each.api for each in releases[first:]) + "s" * is_standalone
    )
    public = [] if symbol == MODULE else older_public_names(name, home, earlier)
    internal = [] if symbol == MODULE or keras_3 else older_definitions(symbol, public, earlier)
    return [name, home.version, keras_3, flags, " ".join(public), " ".join(internal)]


def older_public_names(name: str, home: Release, earlier: List[Release]) -> List[str]:
    """Names for the same thing: the same definition, a second name in its own release, or an experimental form."""
    symbol = home.api[name]
    found = {other for release in earlier for other in release.by_key.get(symbol.key, ())}
    found.update(other for other in home.by_key[symbol.key] if home.api[other] == symbol)
    found.update(other for release in earlier for other in release.by_settled_name.get(name, ()))
    found = {other for other in found if not other.startswith((V1, V2)) and other != name}
    found = {other for other in found if is_in_same_field(name, other)}
    targets = sorted(found, key=lambda other: (not other.startswith("keras."), len(other), other))
    steady = [other for other in targets if is_steady(other, earlier)]
    unsteady = [] if name.startswith((V1, V2)) else [V2 + other for other in [name, *targets] if other not in steady]
    return [other for other in unsteady if any(other in release.api for release in earlier)][:2] + steady[:3]


def is_in_same_field(name: str, other: str) -> bool:
    """These parts of the API copy file and class names from the others."""
    return all((field in name) == (field in other) for field in ("tpu.", "dtensor."))


def is_steady(name: str, releases: List[Release]) -> bool:
    """A name that TensorFlow 1 and 2 define differently would be the wrong one on TensorFlow 1."""
    having = [release.api for release in releases if name in release.api]
    symbols = {api[each].name for api in having for each in (name, V2 + name) if each in api and V2[:-1] in api}
    return bool(having) and len(symbols) <= 1 and not having[0][name].name.lower().endswith("v1")


def older_definitions(symbol: Symbol, public: List[str], earlier: List[Release]) -> List[str]:
    """Where releases that have no public name for it already define it."""
    lacking = [release for release in earlier if not any(other in release.api for other in public)]
    tail = re.sub(r"^(tensorflow\.python\.)?keras\.(src\.)?", "", symbol.module)
    homes = [""] if tail == symbol.module else ["keras.src.", "keras.", "tensorflow.python.keras."]
    modules = [home + tail for home in homes]
    return [
        f"{module}.{symbol.name}"
        for module in modules
        if any(symbol.name in definitions(release.file_of(module)) for release in lacking)
    ]


def without_repeats(rows: List[List[str]]) -> Iterator[str]:
    """A module that arrived whole, with nothing that older releases could supply, speaks for its members."""
    by_name = {row[0]: row for row in rows}
    useful = {row[0][:end] for row in rows if row[4] or row[5] for end, char in enumerate(row[0]) if char == "."}
    for row in rows:
        parent = by_name.get(row[0].rpartition(".")[0])
        row[3] += "u" * (row[0] in useful)
        if parent is None or parent[0] in useful or parent[1] != row[1] or row[0].startswith("keras."):
            yield "\t".join(row).rstrip()


if __name__ == "__main__":
    main(Path(sys.argv[1]))
