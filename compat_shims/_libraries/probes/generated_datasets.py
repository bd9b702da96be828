"""`Dataset.from_generator`: each element is drawn with a seed of its own, since Keras may start over after a look."""

import itertools
from typing import Any, Iterator

from compat_shims._libraries.probes import places
from compat_shims._libraries.probes.hooks import Call, wrap
from compat_shims._libraries.probes.python_streams import IN_ORDER, Streams
from compat_shims._libraries.probes.tape import Tape
from compat_shims._libraries.probes.tensors import inner


def attach(tape: Tape, _: Any) -> None:
    for dataset in filter(None, map(vars(inner("data.ops.dataset_ops")).get, ("DatasetV1", "DatasetV2"))):
        wrap(dataset, "from_generator", _from_generator, tape)


def _from_generator(tape: Tape, call: Call) -> Any:
    generator = call.get(0, "generator")

    def steady(*arguments: Any) -> Iterator[Any]:
        elements = None
        for seed in itertools.count():
            with tape.part(Streams).seeded(seed), tape.within(IN_ORDER):
                elements = iter(generator(*arguments)) if elements is None else elements
                following = list(itertools.islice(elements, 1))
            if not following:
                return
            yield following[0]

    if callable(generator) and not places.is_framework(next(places.callers())):
        call.set(0, "generator", steady)
    return call.proceed()
