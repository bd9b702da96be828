"""Having generators and Sequences give both runs the same batches, however far each Keras reads ahead."""

import math
import threading
from collections import Counter, deque
from contextlib import suppress
from copy import deepcopy
from itertools import cycle, islice
from types import GeneratorType
from typing import Any, Deque, Dict, Iterator, List, Optional, Set, Tuple

from compat_shims._libraries.probes import tensors
from compat_shims._libraries.probes.hooks import Call, wrap
from compat_shims._libraries.probes.model_parts import is_a
from compat_shims._libraries.probes.python_streams import IN_ORDER, Streams
from compat_shims._libraries.probes.tape import Tape

_FURTHEST_AHEAD = 16
_PEEKED = 2


class _Source:
    """One generator. Each batch is drawn with a seed of its own, and what Keras took but never used is kept."""

    def __init__(self, tape: Tape, batches: Iterator[Any], number: int) -> None:
        self.streams, self.batches, self.seed = tape.part(Streams), batches, number << 20
        self.unused: Deque[Any] = deque()
        self.latest: Deque[Any] = deque(maxlen=_FURTHEST_AHEAD)
        self.taken = self.turn = 0
        self.lock = threading.RLock()

    def peek(self) -> List[Any]:
        """The next batch, or nothing at the end."""
        if not self.unused:
            self.seed += 1
            with self.streams.seeded(self.seed % 2**32):
                # A generator may fill the same arrays again.
                self.unused.extend(map(deepcopy, islice(self.batches, 1)))
        return list(self.unused)[:1]

    def read(self, turn: int) -> Iterator[Any]:
        while True:
            with self.lock:
                if turn != self.turn or not self.peek():
                    return
                batch = self.unused.popleft()
                self.latest.append(batch)
                self.taken += 1
            yield batch

    def end_turn(self, used: Optional[int]) -> None:
        with self.lock:
            for _ in range(0 if used is None else min(self.taken - int(used), len(self.latest))):
                self.unused.appendleft(self.latest.pop())
            self.latest.clear()
            self.taken, self.turn = 0, self.turn + 1


class _Known:
    def __init__(self, tape: Tape) -> None:
        self.sources: Dict[int, _Source] = {}
        self.classes: Set[type] = set()
        self.first_batches: Dict[int, Dict[int, Any]] = {}
        self.positions: "Counter[int]" = Counter()


class Feeds:
    """The data of one call. `used` is how many batches it ran, if that is known."""

    def __init__(self, tape: Tape) -> None:
        self.tape, self.known = tape, tape.part(_Known)
        self.used: Optional[int] = None
        self._main: Optional[_Source] = None

    def __enter__(self) -> "Feeds":
        return self

    def __exit__(self, *_: Any) -> None:
        for source in self.known.sources.values():
            source.end_turn(self.used if source is self._main else None)
        self.known.first_batches.clear()
        self.known.positions.clear()

    def first_batch(self, call: Call, method: str) -> Tuple[Any, Any]:
        """Steady the call's data, and give the inputs and targets that it starts with. Arrays are given whole."""
        name = "generator" if method.endswith("_generator") else "x"
        data = call.get(1, name)
        self._steady(call, 1, name)
        if method.startswith("fit"):
            position, steps_position = (8, 14) if method == "fit" else (6, 7)
            self._steady(call, position, "validation_data")
            validation, steps = call.get(position, "validation_data"), call.get(steps_position, "validation_steps")
            if steps and isinstance(validation, GeneratorType):
                call.set(position, "validation_data", _in_a_ring(validation, math.ceil(steps)))
        _use_one_thread(call)
        self._main = self.known.sources.get(id(data))
        if self._main:
            batches = self._main.peek()
        elif _is_sequence(data):
            batches = [data[0]] if len(data) else []
        elif hasattr(data, "element_spec") or hasattr(data, "output_types"):
            batches = _first_of_dataset(data)
        else:
            return data, None if "predict" in method else call.get(2, "y")
        parts = [*batches[0]] if batches and isinstance(batches[0], (tuple, list)) else batches
        inputs, targets = [*parts, None, None][:2]
        return inputs, targets

    def _steady(self, call: Call, position: int, name: str) -> None:
        data = call.get(position, name)
        if _is_sequence(data):
            self.known.first_batches[id(data)] = {}
            if type(data) not in self.known.classes:
                self.known.classes.add(type(data))
                wrap(type(data), "__getitem__", _item, self.tape)
                wrap(type(data), "on_epoch_end", _end_epoch, self.tape)
                wrap(type(data), "__next__", _next_item, self.tape)
        elif hasattr(data, "__next__") and not hasattr(data, "get_next"):
            if id(data) not in self.known.sources:
                self.known.sources[id(data)] = _Source(self.tape, data, len(self.known.sources) + 1)
            source = self.known.sources[id(data)]
            call.set(position, name, source.read(source.turn))


def _in_a_ring(batches: Iterator[Any], steps: int) -> Iterator[Any]:
    """Some releases drop what they read ahead after each validation. In a ring, any `steps` batches are the same."""
    size = max(size for size in range(1, _FURTHEST_AHEAD + 1) if steps % size == 0)
    yield from cycle(islice(batches, size))


def _is_sequence(data: Any) -> bool:
    return is_a(data, "Sequence", "PyDataset") and hasattr(data, "__len__")


def _use_one_thread(call: Call) -> None:
    if call.kwargs.get("workers", 1) > 1:
        call.kwargs["workers"] = 1
    if call.kwargs.get("use_multiprocessing"):
        call.kwargs["use_multiprocessing"] = False


def _item(tape: Tape, call: Call) -> Any:
    """Keras may look at the first batches more than once, which must not move a Sequence on."""
    sequence, index = call.args[0], call.get(1, "index")
    kept = tape.part(_Known).first_batches.get(id(sequence))
    if kept is None or tape.is_within(IN_ORDER) or not hasattr(index, "__index__"):
        return call.proceed()
    with tape.part(Streams).seeded(int(index) % 2**32), tape.within(IN_ORDER):
        batch = kept[index] if index in kept else call.proceed()
        if index < _PEEKED:
            kept[index] = batch
        return batch


def _next_item(tape: Tape, call: Call) -> Any:
    """An image iterator is both a Sequence and a generator, and releases disagree on which to take it for."""
    sequence, known = call.args[0], tape.part(_Known)
    if id(sequence) not in known.first_batches or tape.is_within(IN_ORDER):
        return call.proceed()
    known.positions[id(sequence)] += 1
    return sequence[(known.positions[id(sequence)] - 1) % len(sequence)]


def _end_epoch(tape: Tape, call: Call) -> Any:
    with tape.part(Streams).seeded(0), tape.within(IN_ORDER):
        tape.part(_Known).first_batches.get(id(call.args[0]), {}).clear()
        return call.proceed()


def _first_of_dataset(dataset: Any) -> List[Any]:
    with suppress(Exception):
        return list(dataset.take(1)) if tensors.is_eager() and _can_start_again(dataset) else []
    return []


def _can_start_again(dataset: Any) -> bool:
    """One that calls into Python may lose the batch that is looked at."""
    functions = [each.function for each in dataset._functions()]
    graphs = [getattr(each, "graph", None) for each in functions]
    operations = [operation for graph in graphs if graph for operation in graph.get_operations()]
    calls_python = any("PyFunc" in each.type or each.type == "GeneratorDataset" for each in operations)
    return not calls_python and all(map(_can_start_again, dataset._inputs()))
