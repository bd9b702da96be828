"""Reading the weights of an old HDF5 file into a model."""

import warnings
from typing import Any, Dict, Iterator, List, Tuple

import keras
import numpy as np

from compat_shims._libraries.keras.applications import OLD_LAYER_NAMES
from compat_shims._libraries.keras.files import adapted_layers, hdf5, weight_layouts
from compat_shims._libraries.keras.layers import gates
from compat_shims._libraries.keras.shared import age, internals
from compat_shims._libraries.keras.shared.one_layer import plain_name
from compat_shims.toolkit import run_steps, satisfies, warn

Saved = List[Tuple[str, Any]]


class Reading:
    """Pairs the file's layers with the model's, in order or by name."""

    def __init__(self, group: Any, model: Any, by_name: bool = False, reshape: bool = False) -> None:
        self.model, self.reshape = model, reshape
        self.version = hdf5.keras_version(group)
        self.is_theano = hdf5.text(group, "backend") == "theano"
        saved = [(name, hdf5.named_arrays(hdf5.subgroup(group, name))) for name in hdf5.names(group, "layer_names")]
        saved = [(name, arrays) for name, arrays in saved if arrays]
        is_old_file = satisfies(self.version, "<3")
        has_bins = [layer for layer in model.layers if is_old_file and adapted_layers.learns_bins(layer)]
        layers = [layer for layer in model.layers if layer.weights or layer in has_bins]
        renamed: Dict[str, str] = {}
        writer = age.FileAge(self.version) if is_old_file else age.current()
        run_steps(OLD_LAYER_NAMES, model, [name for name, _ in saved], writer, renamed)
        named = {renamed.get(name, plain_name(name)): arrays for name, arrays in saved}
        self.has_other_names = bool(renamed or has_bins) or (by_name and any("/" in name for name, _ in saved))
        self.unplaced = sorted(named.keys() - {layer.name for layer in model.layers}) if by_name else []
        if by_name and writer.is_old and named and len(self.unplaced) == len(named):
            warn(
                "keras.Model.load_weights",
                f"Nothing is loaded by name, since model {model.name!r} has none of the file's layers, such as "
                f"{self.unplaced[0]!r}.",
            )
        if by_name or (renamed and named.keys() == {layer.name for layer in layers}):
            self.pairs = [(layer, named[layer.name]) for layer in model.layers if layer.name in named]
        elif len(layers) != len(saved):
            raise ValueError(
                f"The file has weights for {len(saved)} layers, and the model has {len(layers)} layers with weights."
            )
        else:
            self.pairs = [(layer, arrays) for layer, (_, arrays) in zip(layers, saved)]
        top = "top_level_model_weights"
        self.own: Saved = hdf5.named_arrays(hdf5.subgroup(group, top)) if top in group else []

    def restore_defaults(self) -> None:
        """Weights are only right with the gates that they were trained with."""
        if satisfies(self.version, ">=3"):
            return
        for layer, arrays in self._innermost(self.pairs):
            run_steps(gates.OLD_WEIGHTS, self.model, layer, arrays, age.FileAge(self.version))

    def differs_from_keras_3(self) -> bool:
        return self.has_other_names or any(
            list(map(id, self._arrays(layer, saved))) != [id(array) for _, array in saved]
            for layer, saved in self.pairs
        )

    def assign(self, skip_mismatch: bool = False) -> None:
        """Nothing is assigned unless everything fits."""
        groups = [(layer, hdf5.in_saved_order(layer), self._arrays(layer, saved)) for layer, saved in self.pairs]
        bins = [(layer, arrays[0]) for layer, _, arrays in groups if adapted_layers.learns_bins(layer)]
        groups = [group for group in groups if not adapted_layers.learns_bins(group[0])]
        if self.own:
            groups.append((self.model, internals.own_weights(self.model), [array for _, array in self.own]))
        steps = []
        for layer, weights, arrays in groups:
            problems = [f"expects {len(weights)} weights, and the file has {len(arrays)}"]
            if len(weights) == len(arrays):
                problems = []
                for weight, array in zip(weights, arrays):
                    if tuple(weight.shape) == tuple(array.shape):
                        steps.append((weight, array))
                    else:
                        problems.append(
                            f"expects {weight.path} of shape {weight.shape}, and the file has {array.shape}"
                        )
            for problem in problems:
                if not skip_mismatch:
                    raise ValueError(f"Weight mismatch: layer {layer.name!r} {problem}.")
                warnings.warn(f"Skipping a mismatch: layer {layer.name!r} {problem}.", stacklevel=2)
        for weight, array in steps:
            weight.assign(np.asarray(array))
        for layer, summary in bins:
            adapted_layers.set_bins(layer, summary)
        for layer in internals.all_layers(self.model):
            if hasattr(layer, "finalize_state") and layer.weights:
                layer.finalize_state()

    def _arrays(self, layer: Any, saved: Saved) -> List[Any]:
        if satisfies(self.version, ">=3"):
            arrays = [array for _, array in saved]
        else:
            arrays = weight_layouts.converted(layer, saved, satisfies(self.version, "<2"), self.is_theano)
        return weight_layouts.with_kernel_reshaped(layer, arrays) if self.reshape else arrays

    def _innermost(self, pairs: List[Tuple[Any, Saved]]) -> Iterator[Tuple[Any, List[Any]]]:
        """Each layer with the arrays saved for it, as far as those can be told."""
        for layer, saved in pairs:
            if isinstance(layer, keras.layers.Bidirectional):
                half = len(saved) // 2
                yield from self._innermost([(layer.forward_layer, saved[:half]), (layer.backward_layer, saved[half:])])
            elif isinstance(layer, keras.layers.Wrapper):
                yield from self._innermost([(layer.layer, saved)])
            elif isinstance(layer, keras.Model):
                places = dict(zip(map(id, hdf5.in_saved_order(layer)), saved))
                owned = [[places[id(w)] for w in each.weights if id(w) in places] for each in layer.layers]
                yield from self._innermost(list(zip(layer.layers, owned)))
            else:
                yield layer, [array for _, array in saved]
        if pairs is self.pairs:
            yield from ((layer, []) for layer in self.model.layers if not layer.weights)


def load_weights_from_hdf5_group(f: Any, layers: Any, reshape: bool = False) -> None:
    _load_into_layers(f, layers, False, False, reshape)


def load_weights_from_hdf5_group_by_name(
    f: Any, layers: Any, skip_mismatch: bool = False, reshape: bool = False
) -> None:
    _load_into_layers(f, layers, True, skip_mismatch, reshape)


def _load_into_layers(group: Any, layers: Any, by_name: bool, skip_mismatch: bool, reshape: bool) -> None:
    reading = Reading(group, hdf5.holding(layers), by_name, reshape)
    reading.restore_defaults()
    reading.assign(skip_mismatch)
