"""A recording as an .npz file, which docs/compare.md describes. Later releases have to read every format."""

import json
import os
import struct
import sys
import tempfile
import zipfile
import zlib
from array import array
from contextlib import suppress
from typing import Any, Dict

from compat_shims._tools.compare import recordings
from compat_shims._tools.compare.recordings import Recording, Trouble, checked

FORMAT = 1
_INDEX, _VALUES = "recording.json", "values.npy"
_LARGEST = {_INDEX: 100_000_000, _VALUES: 400_000_000}
_NPY = b"\x93NUMPY\x01\x00"
_NPY_HEADER = "{{'descr': '<f8', 'fortran_order': False, 'shape': ({},), }}"
_DAMAGE = (ValueError, KeyError, TypeError, AttributeError, EOFError, RuntimeError, struct.error, zlib.error)


def may_be_replaced(path: str) -> bool:
    """Whether it is an empty file or an earlier recording."""
    if not os.path.isfile(path) or not os.path.getsize(path):
        return os.path.isfile(path)
    with suppress(OSError, zipfile.BadZipFile, *_DAMAGE), zipfile.ZipFile(path) as archive:
        return _INDEX in archive.namelist()
    return False


def save(recording: Recording, path: str) -> None:
    """An earlier file is replaced in one step, once the new one is whole."""
    values = array("d")

    def stored(item: Any) -> Dict[str, Any]:
        fields = {key: value for key, value in item._asdict().items() if value is not None}
        values.extend(item.values)
        return {**fields, "values": [len(values) - len(item.values), len(values)]}

    index = {
        "format": FORMAT,
        **{key: getattr(recording, key) for key in "steps program digest versions settings ending notes".split()},
        "draws": [stored(draw) for draw in recording.draws],
        "events": [{**each._asdict(), "quantities": list(map(stored, each.quantities))} for each in recording.events],
    }
    header = _NPY_HEADER.format(len(values)).ljust(117).encode() + b"\n"
    with tempfile.TemporaryDirectory(prefix=".compat-shims-", dir=os.path.dirname(path)) as folder:
        draft = os.path.join(folder, "draft")
        with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr(_INDEX, json.dumps(index))
            archive.writestr(_VALUES, _NPY + struct.pack("<H", len(header)) + header + as_bytes(values))
        os.replace(draft, path)


def load(path: str) -> Recording:
    try:
        if not os.path.isfile(path):
            raise OSError("there is no such file")
        with zipfile.ZipFile(path) as archive:
            index = json.loads(_member(archive, _INDEX).decode("utf-8"))
            if checked(index["format"], int) != FORMAT:
                raise Trouble(f"the recording {path!r} has format {index['format']}, which needs a later compat_shims")
            return _recording(index, _values(_member(archive, _VALUES)))
    except (OSError, zipfile.BadZipFile, *_DAMAGE) as error:
        cause = f"it lacks {error}" if isinstance(error, KeyError) else str(error)
        raise Trouble(f"cannot read the recording {path!r}: {cause[:200]}") from None


def _member(archive: zipfile.ZipFile, name: str) -> bytes:
    if name not in archive.namelist():
        raise KeyError(name)
    member = archive.getinfo(name)
    # The other methods unpack without a limit.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError(f"{name} is packed in an unknown way")
    if member.file_size > _LARGEST[name]:
        raise ValueError(f"{name} is larger than {_LARGEST[name]:,} bytes")
    with archive.open(member) as file:
        return file.read(member.file_size + 1)


def _values(data: bytes) -> "array[float]":
    start = len(_NPY) + 2 + struct.unpack_from("<H", data, len(_NPY))[0]
    expected = _NPY_HEADER.format((len(data) - start) // 8).encode()
    if not data.startswith(_NPY) or data[len(_NPY) + 2 : start].rstrip() != expected:
        raise ValueError(f"{_VALUES} is not one row of float64")
    return from_bytes(memoryview(data)[start:])


def _recording(index: Dict[str, Any], values: "array[float]") -> Recording:
    position = 0

    def next_values(span: Any) -> "array[float]":
        """Spans follow each other, so a small file cannot ask for the same values many times."""
        nonlocal position
        start, end = (checked(each, int) for each in span)
        if not position == start <= end <= len(values):
            raise ValueError("its values are out of order or missing")
        position = end
        return values[start:end]

    program = [checked(word, str) for word in checked(index["program"], list)]
    recording = Recording(checked(index["steps"], int), program, checked(index["digest"], str))
    recording.notes = [checked(note, str) for note in checked(index["notes"], list)]
    recording.versions = {name: checked(version, str) for name, version in index["versions"].items()}
    recording.settings = {name: checked(value, bool) for name, value in index["settings"].items()}
    recording.ending = index["ending"]
    recording.draws = [recordings.draw_from(each, next_values) for each in checked(index["draws"], list)]
    recording.events = [recordings.event_from(each, next_values) for each in checked(index["events"], list)]
    draws = {each.draw for event in recording.events for each in event.quantities} - {None}
    is_whole = position == len(values) and draws <= set(range(len(recording.draws)))
    if not (is_whole and recording.steps > 0 and recording.ending in (recordings.FINISHED, recordings.STOPPED)):
        raise ValueError("it is not complete")
    return recording


def as_bytes(values: "array[float]") -> bytes:
    return _little_endian(array("d", values)).tobytes()


def from_bytes(data: Any) -> "array[float]":
    values = array("d")
    values.frombytes(data)
    return _little_endian(values)


def _little_endian(values: "array[float]") -> "array[float]":
    if sys.byteorder == "big":
        values.byteswap()
    return values
