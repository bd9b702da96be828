"""Every private attribute of Keras's objects that the shims use, and the only way to them."""

import sys
from contextlib import suppress
from types import CodeType, MappingProxyType
from typing import Any, Iterator, Set

from compat_shims import toolkit

_ABSENT = object()
_TESTED = "3.16"
_ARRAYS = "src.trainers.data_adapters.array_data_adapter.ArrayDataAdapter"
_GENERATOR = "src.trainers.data_adapters.generator_data_adapter.GeneratorDataAdapter"
_BACKEND = "src.backend.tensorflow"
_DATASET = "src.trainers.data_adapters.py_dataset_adapter.PyDatasetAdapter"


class MissingInternal(RuntimeError):
    """Not an AttributeError, which `hasattr` and Keras's own lookups would take for an answer."""


class _Confirmed(Set["Private"]):
    """The rows whose name has been found in the running Keras."""


class Private:
    """`row(layer)` reads an attribute that has to be there, and `row.get(layer)` one that only some objects have.

    `owners` are below `keras`: the class that has the attribute, or the code that marks tensors and methods with it.
    """

    def __init__(self, owners: str, name: str, versions: str = ">=3") -> None:
        self.owners, self.name, self.versions = owners, name, versions

    def __call__(self, holder: Any) -> Any:
        value = getattr(holder, self.name, _ABSENT)
        if value is _ABSENT:
            raise self._missing()
        return value

    def get(self, holder: Any, default: Any = None) -> Any:
        value = getattr(holder, self.name, _ABSENT)
        if value is not _ABSENT:
            return value
        if self not in toolkit.kept(_Confirmed) and toolkit.is_running("keras", self.versions):
            self.confirmed()
        return default

    def set(self, holder: Any, value: Any) -> None:
        setattr(holder, self.confirmed(), value)

    def replace(self, holder: Any, value: Any) -> None:
        """For one that the object has already, which is proof enough on any Keras."""
        self(holder)
        setattr(holder, self.name, value)

    def override(self, holder: Any, value: Any) -> None:
        """Set it out of sight of Keras's attribute tracking."""
        vars(holder)[self.confirmed()] = value

    def confirmed(self) -> str:
        """The name, if Keras's code still uses it. Otherwise a write would do nothing, and absence mean nothing."""
        known = toolkit.kept(_Confirmed)
        if self not in known:
            if not any(self.name in _names_in(owner) for owner in self.owners.split()):
                raise self._missing()
            known.add(self)
        return self.name

    def _missing(self) -> MissingInternal:
        name = f"keras.{self.owners.split()[0]}.{self.name}"
        version = getattr(sys.modules.get("keras"), "__version__", "2")
        text = f"Keras {version} lacks the private {name}, which a shim needs. Keras {_TESTED} has it."
        # Said here too, as Keras swallows any error in places. In strict mode the error below is what stops the shim.
        with suppress(toolkit.Refusal):
            toolkit.warn(name, text)
        return MissingInternal(text)


class _Counter(Private):
    """An optimizer's count of steps, which had a public name until a property took that."""

    def __call__(self, holder: Any) -> Any:
        return vars(holder)[self.confirmed()]

    def confirmed(self) -> str:
        return super().confirmed() if toolkit.is_running("keras", self.versions) else "iterations"


class Private_when_copied:
    """A private attribute of Keras's objects. `row(layer)` reads it."""

    def __init__(self, owners: str, name: str, versions: str = "") -> None:
        self.name = name

    def __call__(self, holder: Any) -> Any:
        return getattr(holder, self.name)

    def get(self, holder: Any, default: Any = None) -> Any:
        return getattr(holder, self.name, default)

    def set(self, holder: Any, value: Any) -> None:
        setattr(holder, self.name, value)

    def override(self, holder: Any, value: Any) -> None:
        vars(holder)[self.name] = value


def _names_in(owner: str) -> Iterator[Any]:
    """All that a function, or a class with its bases, defines or spells out."""
    try:
        found = toolkit.resolve("keras." + owner)
    except toolkit.NotApplicable:
        return
    pending = [vars(cls) for cls in getattr(found, "__mro__", ())] or [found]
    while pending:
        each = pending.pop()
        if isinstance(each, str):
            yield each
        elif isinstance(each, CodeType):
            pending += each.co_names + each.co_consts
        elif isinstance(each, tuple):
            pending += each
        elif type(each) is MappingProxyType:
            pending += [*each, *filter(callable, each.values())]
        elif callable(each):
            pending += [getattr(each, "__wrapped__", None) or getattr(each, "__code__", None)]


allow_non_tensor_positional_args = Private("layers.Layer", "_allow_non_tensor_positional_args")
build_shapes_dict = Private("layers.Layer", "_build_shapes_dict")
call_has_context_arg = Private("layers.Layer", "_call_has_context_arg", ">=3.10")
call_has_training_arg = Private("layers.Layer", "_call_has_training_arg")
call_signature = Private("layers.Layer", "_call_signature")
called = Private("layers.Layer", "_called")
clear_losses = Private("layers.Layer", "_clear_losses")
convert_input_args = Private("layers.Layer", "_convert_input_args")
flatten_layers = Private("layers.Layer", "_flatten_layers", ">=2.4")
get_own_losses = Private("layers.Layer", "_get_own_losses")
inbound_nodes = Private("layers.Layer", "_inbound_nodes")
input_shape_arg = Private("layers.Layer", "_input_shape_arg")
layers = Private("layers.Layer", "_layers")
losses = Private("layers.Layer", "_losses")
maybe_build = Private("layers.Layer", "_maybe_build")
metrics = Private("layers.Layer", "_metrics")
non_trainable_variables = Private("layers.Layer", "_non_trainable_variables")
open_name_scope = Private("layers.Layer", "_open_name_scope", ">=3.2")
outbound_nodes = Private("layers.Layer", "_outbound_nodes")
track_variable = Private("layers.Layer", "_track_variable")
tracker = Private("layers.Layer", "_tracker")
trainable = Private("layers.Layer", "_trainable", ">=2.13")
trainable_variables = Private("layers.Layer", "_trainable_variables")
untrack_variable = Private("layers.Layer", "_untrack_variable", ">=3.1")
setattr_hook = Private("layers.Layer", "_setattr_hook")
apply_scores = Private("layers.Attention", "_apply_scores")
compute_attention = Private("layers.MultiHeadAttention", "_compute_attention")
moments = Private("layers.BatchNormalization", "_moments")
kernel = Private("layers.Dense", "_kernel")
embeddings = Private("layers.Embedding", "_embeddings")
functional = Private("Sequential", "_functional")
maybe_rebuild = Private("Sequential", "_maybe_rebuild")
nodes = Private("Function", "_nodes")
nodes_by_depth = Private("Function", "_nodes_by_depth")
operations = Private("Function", "_operations")
operations_by_depth = Private("Function", "_operations_by_depth")
outputs_struct = Private("Function", "_outputs_struct")
compile_config = Private("Model", "_compile_config")
compile_loss = Private("Model", "_compile_loss")
compile_metrics = Private("Model", "_compile_metrics")
compiled_metrics_update_state = Private("Model", "_compiled_metrics_update_state")
flatten_metrics_in_order = Private("Model", "_flatten_metrics_in_order")
loss_tracker = Private("Model", "_loss_tracker")
use_cached_eval_dataset = Private("Model", "_use_cached_eval_dataset")
flat_metrics = Private("src.trainers.compile_utils.CompileMetrics", "_flat_metrics")
flat_weighted_metrics = Private("src.trainers.compile_utils.CompileMetrics", "_flat_weighted_metrics")
user_metrics = Private("src.trainers.compile_utils.CompileMetrics", "_user_metrics")
user_weighted_metrics = Private("src.trainers.compile_utils.CompileMetrics", "_user_weighted_metrics")
find_max_under_constraint = Private("metrics.SensitivityAtSpecificity", "_find_max_under_constraint")
metric_fn = Private("metrics.MeanMetricWrapper", "_fn", ">=2.13")
metric_fn_kwargs = Private("metrics.MeanMetricWrapper", "_fn_kwargs", ">=2.13")
backend_update_step = Private("Optimizer", "_backend_update_step")
clip_gradients = Private("Optimizer", "_clip_gradients")
get_variable_index = Private("Optimizer", "_get_variable_index")
iterations = _Counter("Optimizer", "_iterations", ">=3.5")
learning_rate = Private("Optimizer", "_learning_rate")
optimized_variables = Private("Optimizer", "_trainable_variables")
variable_indices = Private("Optimizer", "_trainable_variables_indices")
var_key = Private("Optimizer", "_var_key")
u_product = Private("optimizers.Nadam", "_u_product")
callback_model = Private("callbacks.Callback", "_model")
init_seed = Private("initializers.RandomNormal", "_init_seed")
initial_seed = Private("src.random.seed_generator.SeedGenerator", "_initial_seed")
variable_value = Private("Variable", "_value")
tensor_shape = Private("KerasTensor", "_shape", ">=3.5")
keras_history = Private("src.ops.node.Node", "_keras_history")
keras_mask = Private("src.backend.common.masking.get_keras_mask layers.Layer", "_keras_mask")
keras_logits = Private("activations.softmax src.backend.softmax", "_keras_logits", ">=2.13")
get_logits = Private(f"{_BACKEND}.nn.binary_crossentropy {_BACKEND}.ops.nn.binary_crossentropy", "_get_logits")
is_default = Private("src.utils.python_utils.default", "_is_default")
lambda_output_shape = Private("layers.Lambda", "_output_shape", ">=2.13")
num_samples = Private(_ARRAYS, "_num_samples")
first_batches = Private(_GENERATOR, "_first_batches", ">=3.1")
output_signature = Private(f"{_GENERATOR} {_DATASET}", "_output_signature")
standardize_batch = Private(_DATASET, "_standardize_batch")

# Of tf-keras and Keras 2.13 to 2.15.
_KERAS_2 = ">=2.13,<3"
container_output_names = Private("src.engine.compile_utils.MetricsContainer", "_output_names", _KERAS_2)
container_weighted_metrics = Private("src.engine.compile_utils.MetricsContainer", "_weighted_metrics", _KERAS_2)
initializer_was_used = Private("initializers.RandomNormal", "_used", _KERAS_2)
name = Private("layers.Layer", "_name", _KERAS_2)
non_trainable_weights = Private("layers.Layer", "_non_trainable_weights", _KERAS_2)
tracked = Private("layers.Layer", "_self_tracked_trackables", _KERAS_2)
trainable_weights = Private("layers.Layer", "_trainable_weights", _KERAS_2)
attention_axes = Private("layers.MultiHeadAttention", "_attention_axes", _KERAS_2)
attention_dropout = Private("layers.MultiHeadAttention", "_dropout", _KERAS_2)
masked_softmax = Private("layers.MultiHeadAttention", "_masked_softmax", _KERAS_2)
lookup_layer = Private("layers.TextVectorization", "_lookup_layer", _KERAS_2)
is_graph_network = Private("Model", "_is_graph_network", _KERAS_2)
index_dict = Private("optimizers.Optimizer", "_index_dict", _KERAS_2)
create_all_weights = Private("optimizers.legacy.Optimizer", "_create_all_weights", _KERAS_2)
m_cache = Private("optimizers.legacy.Nadam", "_m_cache", _KERAS_2)
optimizer_slots = Private("optimizers.legacy.Optimizer", "_slots", _KERAS_2)
already_warned = Private("src.layers.core.tf_op_layer.TFOpLambda", "_already_warned", _KERAS_2)
rng_type = Private("src.backend.RandomGenerator", "_rng_type", _KERAS_2)
tensor_usage_count = Private("src.engine.functional.Functional", "_tensor_usage_count", _KERAS_2)
output_layers = Private("src.engine.functional.Functional", "_output_layers", _KERAS_2)

# Of Keras 2.3.
output_loss_metrics = Private("Model", "_output_loss_metrics", ">=2.3,<2.4")

# The lists that hold each optimizer's moments, by their old names and in the order in which Keras saved them.
SLOTS = {
    kind: {slot: Private("optimizers." + kind, name) for slot, name in names.items()}
    for kind, names in {
        "Adam": {"m": "_momentums", "v": "_velocities", "vhat": "_velocity_hats"},
        "Nadam": {"m": "_momentums", "v": "_velocities"},
        "Adamax": {"m": "_m", "v": "_u"},
        "SGD": {"momentum": "momentums"},
        "RMSprop": {"rms": "_velocities", "momentum": "_momentums", "mg": "_average_gradients"},
        "Adagrad": {"accumulator": "_accumulators"},
        "Ftrl": {"accumulator": "_accumulators", "linear": "_linears"},
        "Adadelta": {"accum_grad": "_accumulated_grads", "accum_var": "_accumulated_delta_vars"},
    }.items()
}
# Where a layer lists its parts a second time. These are only passed over, so none has to exist.
BOOKKEEPING = frozenset(
    "_layers _trainable_variables _non_trainable_variables _variables _metrics _seed_generators _functional "
    "_operations_by_depth _self_unconditional_dependency_names _self_unconditional_checkpoint_dependencies "
    "_operations _losses _compiled_trainable_state".split()
)


def all_layers(layer: Any, include_self: bool = True) -> Any:
    """At any depth."""
    return flatten_layers(layer)(include_self=include_self)


def all_layers_when_copied(layer: Any, include_self: bool = True) -> Any:
    """At any depth."""
    return layer._flatten_layers(include_self=include_self)


def own_weights(layer: Any) -> Any:
    """Without those of the layers inside it."""
    return trainable_variables(layer) + non_trainable_variables(layer)


def own_weights_when_copied(layer: Any) -> Any:
    """Without those of the layers inside it."""
    return layer._trainable_variables + layer._non_trainable_variables
