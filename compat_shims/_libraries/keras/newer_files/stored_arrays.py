"""The groups of one or more HDF5 files as one tree, with the files of each layer beside its arrays."""

from typing import Any, Dict, Iterator, List, Sequence, Tuple

import h5py

from compat_shims._libraries.keras.newer_files.refusals import Inexpressible


class Group:
    """Its arrays are not read yet."""

    def __init__(self, path: str = "") -> None:
        self.path = path
        self.attributes: Dict[str, Any] = {}
        self.arrays: Dict[str, Any] = {}
        self.files: Dict[str, bytes] = {}
        self.groups: Dict[str, Group] = {}

    def at(self, names: Sequence[str]) -> "Group":
        group = self
        for name in names:
            group = group.groups.setdefault(name, Group(f"{group.path}/{name}".lstrip("/")))
        return group

    def listed(self, attribute: str) -> List[str]:
        """A long list is cut into numbered attributes."""
        values = list(self.attributes.get(attribute, ()))
        for number in range(len(self.attributes)):
            values.extend(self.attributes.get(f"{attribute}{number}", ()))
        return [each.decode("utf-8") if isinstance(each, bytes) else str(each) for each in values]

    def named_arrays(self) -> List[Tuple[str, Any]]:
        """In the layout of .h5 files."""
        paths = [(name, name.split("/")) for name in self.listed("weight_names")]
        return [(name, self.at(parts[:-1]).arrays[parts[-1]]) for name, parts in paths]

    @property
    def own(self) -> "Group":
        """In the layout of .keras and .weights.h5 files: the name and the arrays of one object."""
        return self.groups.get("vars") or Group()

    def own_arrays(self) -> List[Any]:
        arrays = self.own.arrays
        return [arrays[key] for key in sorted(arrays, key=lambda key: (len(key), key))]

    def contents(self) -> Iterator[str]:
        yield from (f"{self.path}/{name}" for name in (*self.arrays, *self.files))
        for group in self.groups.values():
            yield from group.contents()


def as_tree(files: Sequence[Any], assets: Dict[str, bytes]) -> Group:
    root = Group()
    for file in files:
        _copy(file, root)
    for path, content in assets.items():
        *folders, name = path.split("/")
        root.at(folders).files[name] = content
    return root


def _copy(source: Any, group: Group) -> None:
    group.attributes.update(source.attrs)
    for name in source:
        item = source[name] if isinstance(source.get(name, getlink=True), h5py.HardLink) else None
        if isinstance(item, h5py.Group):
            _copy(item, group.at([name]))
        elif isinstance(item, h5py.Dataset) and not item.external and not item.is_virtual:
            group.arrays[name] = item
        else:
            raise Inexpressible(f"Its entry {group.path}/{name} is a link, which could lead out of the file.")
