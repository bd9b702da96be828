"""Later keywords whose effect an earlier release can compute. Each function gets the call, and their values."""

from functools import lru_cache
from typing import Any, Callable, NamedTuple, Tuple

from compat_shims.toolkit import Call, Unavailable, argument, require


class Emulation(NamedTuple):
    run: Callable[..., Any]
    keywords: Tuple[str, ...]


def _silu(call: Call, beta: Any) -> Any:
    tf = require("tensorflow")
    features = tf.convert_to_tensor(argument(call, 0, "features"))
    return features * tf.sigmoid(tf.cast(beta, features.dtype) * features)


def _top_k(call: Call, index_type: Any) -> Any:
    found = call.proceed()
    return found._replace(indices=require("tensorflow").cast(found.indices, index_type))


def _map_fn(call: Call, fn_output_signature: Any) -> Any:
    tf = require("tensorflow")
    if not all(isinstance(each, (tf.TensorSpec, tf.DType)) for each in tf.nest.flatten(fn_output_signature)):
        raise Unavailable('map_fn can give only dense tensors here: pip install "tensorflow>=2.3"')
    call.kwargs["dtype"] = tf.nest.map_structure(lambda each: getattr(each, "dtype", each), fn_output_signature)
    return call.proceed()


def _input_layer(call: Call, **shapes: Any) -> Any:
    earlier = {"shape": "input_shape", "batch_shape": "batch_input_shape"}
    call.kwargs.update((earlier[name], value) for name, value in shapes.items())
    return call.proceed()


def _best_so_far(call: Call, initial_value_threshold: Any) -> None:
    call.proceed()
    call.instance.best = initial_value_threshold


class _Extension:
    """The options go into the description, so that a release without them refuses it and does not ignore them."""

    _later: Any

    def get_config(self) -> Any:
        return {**super().get_config(), **vars(self)["_later"]}  # type: ignore[misc]


class _LateStart:
    _later: Any

    def on_epoch_end(self, epoch: int, logs: Any = None) -> None:
        if epoch >= self._later["start_from_epoch"]:
            super().on_epoch_end(epoch, logs)  # type: ignore[misc]


class _KeptAxes(_Extension):
    data_format: str

    def call(self, inputs: Any) -> Any:
        return self._with_axes(super().call(inputs), inputs)  # type: ignore[misc]

    def _with_axes(self, pooled: Any, inputs: Any) -> Any:
        for _ in inputs.shape[2:]:
            pooled = require("tensorflow").expand_dims(pooled, 1 if self.data_format == "channels_last" else -1)
        return pooled

    def compute_output_shape(self, input_shape: Any) -> Any:
        batch, channels = super().compute_output_shape(input_shape)  # type: ignore[misc]
        ones = [1] * (len(input_shape) - 2)
        rest = [*ones, channels] if self.data_format == "channels_last" else [channels, *ones]
        return require("tensorflow").TensorShape([batch, *rest])


class _KeptAxesOfSequences(_KeptAxes):
    def call(self, inputs: Any, mask: Any = None) -> Any:
        """Keras passes a mask only to a method that names it."""
        return self._with_axes(super(_KeptAxes, self).call(inputs, mask), inputs)  # type: ignore[misc]


class _WarmUp(_Extension):
    initial_learning_rate: Any

    def __call__(self, step: Any) -> Any:
        tf, target = require("tensorflow"), self._later.get("warmup_target")
        if target is None:
            return super().__call__(step)  # type: ignore[misc]
        first = tf.convert_to_tensor(self.initial_learning_rate)
        step, steps = tf.cast(step, first.dtype), tf.cast(self._later.get("warmup_steps", 0), first.dtype)
        plain: Any = type(self).__bases__[-1]
        decay = plain(**{**plain.get_config(self), "initial_learning_rate": tf.cast(target, first.dtype)})
        return tf.where(
            step < steps, first + (target - first) * tf.math.divide_no_nan(step, steps), decay(step - steps)
        )


@lru_cache(maxsize=None)
def _with_mixin(mixin: Any, cls: Any) -> type:
    """It goes by the name of the library's class, which a later release loads with the same options."""
    return type(cls)(cls.__name__, (mixin, cls), {"__module__": cls.__module__})


def _extended(mixin: Any, *keywords: str) -> Emulation:
    def run(call: Call, **options: Any) -> None:
        instance = call.instance
        if not type(instance).__module__.startswith(("keras.", "tensorflow.")):
            raise Unavailable(f"A subclass cannot be given {keywords[0]}= on this release.")
        object.__setattr__(instance, "__class__", _with_mixin(mixin, instance.__class__))
        vars(instance)["_later"] = options
        call.proceed()

    return Emulation(run, keywords)


def _from_logits(call: Call, from_logits: bool) -> None:
    """A metric takes hold of its update_state as it is allocated, so no subclass could change that now."""
    _extended(_Extension, "from_logits").run(call, from_logits=from_logits)
    tf, update = require("tensorflow"), call.instance.update_state

    def update_state(y_true: Any, y_pred: Any, sample_weight: Any = None) -> Any:
        return update(y_true, tf.sigmoid(tf.cast(y_pred, call.instance.dtype)), sample_weight)

    vars(call.instance)["update_state"] = update_state


EMULATIONS = {
    **dict.fromkeys(["nn.silu", "nn.swish"], Emulation(_silu, ("beta",))),
    **dict.fromkeys(["math.top_k", "nn.top_k"], Emulation(_top_k, ("index_type",))),
    "map_fn": Emulation(_map_fn, ("fn_output_signature",)),
    "keras.layers.InputLayer": Emulation(_input_layer, ("shape", "batch_shape")),
    "keras.callbacks.ModelCheckpoint": Emulation(_best_so_far, ("initial_value_threshold",)),
    "keras.callbacks.EarlyStopping": _extended(_LateStart, "start_from_epoch"),
    "keras.metrics.AUC": Emulation(_from_logits, ("from_logits",)),
    "keras.optimizers.schedules.CosineDecay": _extended(_WarmUp, "warmup_target", "warmup_steps"),
    **{
        f"keras.layers.Global{kind}{rank}D": _extended(
            _KeptAxesOfSequences if rank == 1 and kind[0] == "A" else _KeptAxes, "keepdims"
        )
        for kind in ("AveragePooling", "AvgPool", "MaxPooling", "MaxPool")
        for rank in (1, 2, 3)
    },
}
