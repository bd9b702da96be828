"""For `check` and `fix`: what Keras 2 accepted and Keras 3 refuses, in code that shows no age and lacks no name.

These stand together, and not each beside its shim, so that a running program reads one table and none of their code.
"""

from typing import Any

from compat_shims.shim import Hazard, Telltale
from compat_shims.toolkit import SILENT, UNKNOWN

_LAYER, _MODEL, _CALLBACKS = "keras.layers.Layer", "keras.Model", "keras.callbacks."
_ADAPTERS = "keras.src.trainers.data_adapters."
_BY_OBJECT = "pass the function or the object itself, or use today's name"


def _sign(id: str, find: str, words: str, message: str, fix: str = "", mend: str = "", **more: Any) -> Telltale:
    """`mend` is a function beside the one that finds. What it mends proves that the code predates `versions`."""
    telltale = Telltale(id, f"{__name__}.{find}", message, words.split(), fix, **{"versions": ">=3", **more})
    if not mend:
        return telltale
    release = {">=3": "3.0", ">=2.11": "2.11"}[telltale.versions]
    return telltale._replace(mend=f"{__name__}.{find.partition(':')[0]}:{mend}", proves_before=release)


_OF_CONSTRUCTORS = [
    _sign(
        "keras.Input",
        "layer_arguments:numbers_as_shapes",
        "Input input_shape",
        "A shape has to be a tuple, and this is a number.",
        "write (n,)",
        mend="as_tuple",
    ),
    _sign(
        "keras.layers.Dense",
        "layer_arguments:fractional_sizes",
        "Dense Conv",
        "The number of units or filters has to be an int, and this is a float.",
        "divide with //, or call int()",
        mend="as_int",
    ),
    _sign(
        _LAYER + ".name.slashes",
        "layer_arguments:slashed_names",
        "name=",
        'Keras 3 refuses a name that has a "/".',
        mend="without_slashes",
    ),
    _sign(
        "keras.src.activations.get.custom_objects",
        "layer_arguments:unknown_names",
        "ctivation _regularizer _constraint",
        "Keras 3 knows no activation, regularizer or constraint by this name, even if it is among the custom objects.",
        _BY_OBJECT,
        mend="as_known_today",
    ),
    _sign(
        "keras.layers.LeakyReLU.slope_below_zero",
        "layer_arguments:negative_slopes",
        "LeakyReLU",
        "Keras 3 refuses a slope below zero.",
    ),
    _sign(
        "keras.layers.Bidirectional.go_backwards",
        "layer_arguments:backward_halves",
        "go_backwards",
        "Keras 3 refuses a Bidirectional around a layer that goes backwards.",
    ),
    _sign(
        "keras.Sequential",
        "layer_arguments:names_by_position",
        "Sequential",
        "Sequential's second argument was its name, and is now trainable.",
        mend="as_keyword",
    ),
    _sign(
        "keras.losses.Loss",
        "layer_arguments:automatic_reductions",
        "reduction",
        'Keras 3 has no reduction "auto".',
        'leave reduction= out, or pass "sum_over_batch_size"',
        mend="as_average",
    ),
    Hazard("keras", f"{__name__}.layer_arguments:find_unknown_keywords", ">=3"),
]
_OF_LAYERS_IN_USE = [
    _sign(
        _LAYER + ".calls",
        "layer_uses:values_by_position",
        "training True False",
        "Keras 3 takes only tensors by position when a layer or model is called.",
        mend="with_keywords",
    ),
    _sign(
        _LAYER + ".calls",
        "layer_uses:renamed_inputs",
        "inputs=",
        "The first parameter of a recurrent layer is now called sequences.",
        "pass the input by position",
        mend="as_sequences",
    ),
    _sign(
        "keras.layers.RNN.constants",
        "layer_uses:recurrent_constants",
        "constants",
        "Keras 3's recurrent layers take no constants.",
    ),
    _sign(
        "keras.src.models.functional.Functional.add_loss",
        "layer_uses:symbolic_losses",
        "add_loss",
        "Keras 3 cannot add a loss that is made of a functional model's tensors.",
        mend="as_layer_of_the_model",
    ),
    _sign(
        _MODEL + ".compile.model_tensors",
        "captured_tensors:in_losses",
        "Input(",
        "This is a symbolic tensor of the model, which a loss or metric cannot read in Keras 3.",
    ),
    _sign(
        _LAYER + ".add_loss.outer_tensors",
        "captured_tensors:in_layers",
        "add_loss",
        "This is a symbolic tensor of the model, which a layer can read in Keras 3 only as one of its inputs.",
    ),
    _sign(_LAYER + ".add_metric", "layer_uses:added_metrics", "add_metric", "Keras 3's add_metric only raises."),
    _sign(
        "keras.KerasTensor.tensor_interface",
        "layer_uses:shapes_as_objects",
        "as_list .rank .ndims",
        "This shape is a plain tuple in Keras 3.",
        "write list(shape) or len(shape)",
        mend="as_builtin_call",
    ),
    _sign(
        "keras.models.load_model",
        "layer_uses:saved_lambdas",
        "load_model",
        "If this model has one of the program's Lambda layers: Keras 3 loads a lambda only outside safe mode.",
        "give Lambda a named function and pass that in custom_objects=, or pass safe_mode=False for a file you trust",
        category=UNKNOWN,
    ),
    _sign(
        "keras.src.models.functional.Functional",
        "layer_uses:listed_outputs",
        "outputs=",
        "If this list has one tensor: Keras 3 keeps the list around it in the model's .output.",
        "pass the tensor itself when there is only one",
        category=UNKNOWN,
    ),
    _sign(
        "keras.Variable.name",
        "layer_uses:old_weight_names",
        "kernel:0 bias:0 gamma:0 beta:0 embeddings:0",
        'If this is meant for a weight: its name no longer has its layer\'s name or ":0".',
        category=UNKNOWN,
    ),
]
_OF_SUBCLASSES = [
    _sign(
        _LAYER + ".subclasses.assignments",
        "own_classes:read_only_in_layers",
        "class",
        "This attribute of a layer is read-only in Keras 3.",
    ),
    _sign(
        _CALLBACKS + "Callback.model",
        "own_classes:read_only_in_callbacks",
        "self.model",
        "A callback's model is read-only in Keras 3.",
        mend="as_set_model",
    ),
    _sign(
        _LAYER + ".subclasses",
        "own_classes:untrained_variables",
        "Variable( variable(",
        "Keras 3 neither trains nor saves a tf.Variable that a layer keeps.",
        "make it with self.add_weight",
        category=SILENT,
    ),
    _sign(
        _CALLBACKS + "CallbackList",
        "own_classes:misnamed_logs",
        "_batch_begin _batch_end",
        "Keras 3 passes logs= to a batch hook by name, and this hook calls it something else.",
        mend="with_logs",
    ),
    _sign(
        "keras.optimizers.Optimizer",
        "own_classes:old_optimizer_hooks",
        "get_updates _resource_apply_dense",
        "The base class of optimizers no longer calls this method.",
        versions=">=2.11",
    ),
    _sign(
        "keras.optimizers.schedules.LearningRateSchedule.step",
        "own_classes:steps_as_floats",
        "LearningRateSchedule",
        "This function needs a float, and a schedule is now given the step as an integer.",
        versions=">=2.11",
        mend="with_float_steps",
    ),
]
_OF_TRAINING = [
    _sign(
        _MODEL + ".compile.metrics",
        "training_calls:misshapen_metrics",
        "metrics",
        "Keras 3 wants metrics= as a list, with one entry for each output if there are several.",
        "pass a list, or a dictionary by the outputs' names",
        mend="as_lists",
    ),
    _sign(
        _MODEL + ".compile.metrics",
        "training_calls:unknown_metrics",
        ".compile(",
        "Keras 3 knows no metric by this name.",
        _BY_OBJECT,
    ),
    _sign(
        _MODEL + ".compile.losses",
        "training_calls:unknown_losses",
        ".compile(",
        "Keras 3 knows no loss by this name.",
        _BY_OBJECT,
    ),
    _sign(
        _MODEL + ".fit.data",
        "fed_data:fractional_steps",
        "steps",
        "A number of steps has to be an int, and this is a float.",
        "write math.ceil() around it",
        mend="rounded_up",
    ),
    _sign(
        _MODEL + ".fit.data",
        "fed_data:plain_iterators",
        "zip( map( iter(",
        "Keras 3 takes a generator, and no other iterator.",
        "write (batch for batch in ...)",
        mend="as_generator",
    ),
    _sign(
        _MODEL + ".fit.data",
        "fed_data:plain_values",
        ".fit( .evaluate( .predict(",
        "Keras 3 takes neither a list of numbers or strings as data, nor an array of strings.",
        "write np.array() around numbers, and tf.constant() around strings",
        mend="as_array",
    ),
    _sign(
        _ADAPTERS + "generator_data_adapter.GeneratorDataAdapter.get_tf_dataset",
        "fed_data:lists_from_generators",
        "yield",
        "If a model is given these batches: Keras 3 wants tuples, and no lists.",
        category=UNKNOWN,
        mend="with_tuples_if_fed",
    ),
    _sign(
        _ADAPTERS + "py_dataset_adapter.PyDatasetAdapter.get_tf_dataset",
        "fed_data:lists_from_sequences",
        "__getitem__",
        "Keras 3 wants a batch to be made of tuples, and not of lists.",
        mend="with_tuples",
    ),
    _sign(
        _MODEL + ".metrics_names",
        "training_calls:names_of_metrics",
        "metrics_names",
        "Keras 3 lists all the compiled metrics as the one name 'compile_metrics'.",
        category=UNKNOWN,
    ),
    _sign(
        _CALLBACKS + "EarlyStopping._set_monitor_op",
        "training_calls:monitors_without_direction",
        "EarlyStopping ModelCheckpoint ReduceLROnPlateau",
        "Keras 3 does not guess whether a metric of your own should rise or fall.",
        mend="with_direction",
    ),
    _sign(
        _CALLBACKS + "LearningRateScheduler.on_epoch_begin",
        "training_calls:tensors_as_rates",
        "LearningRateScheduler",
        "This schedule returns a tensor, and Keras 3 wants a float.",
        mend="as_float",
    ),
    _sign(
        "keras.optimizers.Optimizer.variables",
        "optimizer_uses:variables_called",
        ".variables(",
        "An optimizer's variables are a list, and no longer a method.",
        mend="as_attribute",
    ),
    _sign(
        "keras.optimizers.Optimizer.apply",
        "optimizer_uses:shared_optimizers",
        ".compile( apply_gradients",
        "An optimizer now serves only the variables of its first step, and this one also serves another model.",
    ),
    _sign(
        "keras.optimizers.graph_mode",
        "optimizer_uses:optimizers_in_graphs",
        "optimizers",
        "The optimizers that came with Keras 2.11 cannot train with eager execution off.",
        versions=">=2.11,<3",
    ),
]
SHIMS = [*_OF_CONSTRUCTORS, *_OF_LAYERS_IN_USE, *_OF_SUBCLASSES, *_OF_TRAINING]
