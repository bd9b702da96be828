"""Where the probes write what they see: one line of JSON at a time, so that a crash loses nothing."""

import json
import os
import threading
from collections import Counter
from contextlib import contextmanager
from typing import Any, Callable, Dict, Iterable, Iterator, Set, TypeVar

from compat_shims._libraries.probes.places import Place

Part = TypeVar("Part")
Quantity = Dict[str, Any]
MOST_BYTES = 200_000_000


class _Modes(threading.local):
    def __init__(self) -> None:
        self.active: Set[str] = set()


class Tape:
    """`plan` has the most `steps` and other `calls`, whether this run `is_shaken`, and facts of the reference.

    `finish()` is called before the process is stopped.
    """

    def __init__(self, path: str, plan: Dict[str, Any], finish: Callable[[], None]) -> None:
        self.plan = plan
        self.counts: "Counter[str]" = Counter()
        self._file = open(path, "a", encoding="ascii")
        self._finish = finish
        self._process = os.getpid()
        self._lock = threading.RLock()
        self._modes = _Modes()
        self._parts: Dict[Any, Any] = {}
        self._notes: Set[str] = set()
        self._steps = self._calls = self._bytes = 0

    def part(self, kind: Callable[["Tape"], Part]) -> Part:
        """The one object of a class in which a probe keeps its state."""
        if kind not in self._parts:
            self._parts[kind] = kind(self)
        return self._parts[kind]

    @contextmanager
    def within(self, mode: str) -> Iterator[None]:
        before = self._modes.active
        self._modes.active = before | {mode}
        try:
            yield
        finally:
            self._modes.active = before

    def is_within(self, mode: str) -> bool:
        return mode in self._modes.active

    def busy(self) -> Any:
        """What a library does on behalf of a recorded call is not recorded again."""
        return self.within("call")

    def is_listening(self) -> bool:
        if self.is_within("call") or os.getpid() != self._process:
            return False
        if threading.current_thread() is threading.main_thread():
            return True
        self.note("Calls in other threads than the main one were not compared, since their order is left to chance.")
        return False

    @contextmanager
    def recording(self) -> Iterator[None]:
        """A fault of ours must neither pass for the program's, nor be swallowed by it and leave a gap."""
        try:
            with self.busy():
                yield
        except Exception as error:
            self._stop({"ending": "fault", "error": f"{type(error).__name__}: {error}"})

    def event(self, kind: str, place: Place, quantities: Iterable[Quantity], is_step: bool, about: str = "") -> None:
        """`about` names the classes and functions that took part, for finding the changes that bear on them."""
        with self._lock:
            self.counts[kind] += 1
            self._steps += is_step
            self._calls += not is_step
            event = {"kind": kind, "file": place.file, "line": place.line, "is_step": is_step, "about": about}
            self.write({"event": {**event, "quantities": list(quantities)}})
            if self._steps >= self.plan["steps"] or self._calls >= self.plan["calls"]:
                self._stop({"ending": "stopped"})

    def note(self, text: str) -> None:
        if text not in self._notes:
            self._notes.add(text)
            self.write({"note": text})

    def write(self, record: Dict[str, Any]) -> None:
        if os.getpid() != self._process:
            return
        with self._lock:
            self._bytes += self._file.write(json.dumps(record) + "\n")
            self._file.flush()
            if self._bytes > MOST_BYTES and "event" in record:
                self.note("The run was stopped early, because its recording had reached the largest size.")
                self._stop({"ending": "stopped"})

    def _stop(self, record: Dict[str, Any]) -> None:
        """No exception would do: programs catch them, and this may be a thread of the library's."""
        try:
            self.write(record)
            self._finish()
        finally:
            os._exit(0)
