"""Following variables from the first time that a recorded call uses them."""

from collections import defaultdict
from typing import Any, Callable, Dict, List, NamedTuple, Sequence, Tuple

from compat_shims._libraries.probes import quantities
from compat_shims._libraries.probes.initial_weights import Draws, shaken, sizes
from compat_shims._libraries.probes.tape import Quantity, Tape


class Weight(NamedTuple):
    name: str
    variable: Any
    # The name and the class of its layer, if that is known.
    layer: str = ""
    about: str = ""


Write = Callable[[Any, Any], Any]


class Weights:
    def __init__(self, tape: Tape) -> None:
        self.tape = tape
        # The variable is kept, so that no other gets its id.
        self._seen: Dict[int, Tuple[int, Any]] = {}

    def unseen(self, weights: Sequence[Weight]) -> List[Weight]:
        return [each for each in weights if id(each.variable) not in self._seen]

    def start(self, kind: str, weights: Sequence[Weight], values: Sequence[Any], write: Write) -> List[Quantity]:
        """The quantities for weights that the next event of this kind is the first to use."""
        import numpy as np

        draws, arrays = self.tape.part(Draws), [np.asarray(value) for value in values]
        numbers = [draws.number_of(array) for array in arrays]
        for index, number in self._misplaced(kind, numbers).items():
            numbers[index] = number
            arrays[index] = np.resize(draws.given(number, arrays[index].dtype), arrays[index].shape)
            write(weights[index].variable, arrays[index])
        for index, array in enumerate(arrays if self.tape.plan["is_shaken"] else ()):
            if numbers[index] is None and array.dtype.kind == "f":
                arrays[index] = shaken(array)
                write(weights[index].variable, arrays[index])
        found = [self._quantity("start", *each) for each in zip(weights, arrays)]
        return [{**each, "draw": number} for each, number in zip(found, numbers) if each]

    def now(self, weights: Sequence[Weight], values: Sequence[Any]) -> List[Quantity]:
        return list(filter(None, (self._quantity("weight", *each) for each in zip(weights, values))))

    def _quantity(self, role: str, weight: Weight, value: Any) -> Any:
        number, _ = self._seen.setdefault(id(weight.variable), (len(self._seen), weight.variable))
        return quantities.of(role, weight.name, value, id=number, layer=weight.layer, about=weight.about)

    def _misplaced(self, kind: str, numbers: Sequence[Any]) -> Dict[int, int]:
        """If this run made its layers in another order than the reference, each has got the draw of another."""
        wanted = self.tape.plan["starts"].get(f"{kind} {self.tape.counts[kind]}", ())
        draws = self.tape.part(Draws)
        theirs: Dict[Tuple[int, ...], List[int]] = defaultdict(list)
        for number in wanted:
            theirs[draws.shape_of(number)].append(number)
        ours: Dict[Tuple[int, ...], List[int]] = defaultdict(list)
        for index, number in enumerate(numbers if wanted else ()):
            if number is not None:
                ours[sizes(draws.shape_of(number))].append(index)
        pairs = [zip(ours[shape], theirs[shape]) for shape in ours if len(ours[shape]) == len(theirs[shape])]
        return {index: number for each in pairs for index, number in each if numbers[index] != number}
