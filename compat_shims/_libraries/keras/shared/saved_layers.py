"""What both the layers and the readers of files have to know about a saved layer."""

from typing import Any, Dict, List


def custom_objects_in_scope(given: Any) -> Dict[str, Any]:
    import keras
    from keras.src.backend.common import global_state

    scoped = global_state.get_global_attribute("custom_objects_scope_dict", {})
    return {**keras.saving.get_custom_objects(), **scoped, **(given or {})}


def is_from_cudnn(layer: Any, arrays: List[Any]) -> bool:
    """cuDNN's layers kept two biases for each gate, end to end."""
    import keras

    is_gated = isinstance(layer, (keras.layers.LSTM, keras.layers.GRU))
    return is_gated and len(arrays) == 3 and tuple(arrays[2].shape) == (2 * arrays[0].shape[1],)
