"""Keras's session. Keras 3 runs in none, so this one only answers the questions that programs put to it."""

from typing import Any, List

import tensorflow as tf
from keras.src.backend.common import global_state

_SESSION = "compat_shims_session"


def get_session(op_input_list: Any = ()) -> Any:
    session = tf.compat.v1.get_default_session() or global_state.get_global_attribute(_SESSION)
    if session is None or session._closed:
        session = tf.compat.v1.Session()
        set_session(session)
    if not tf.executing_eagerly() and not global_state.get_global_attribute("compat_shims_manual_initialization"):
        _initialize_new_variables(session)
    return session


def _initialize_new_variables(session: Any) -> None:
    with session.graph.as_default():
        new: List[Any] = [each for each in tf.compat.v1.global_variables() if not hasattr(each, "_keras_initialized")]
        ready = session.run([tf.compat.v1.is_variable_initialized(each) for each in new]) if new else []
        for variable, is_ready in zip(new, ready):
            if not is_ready:
                session.run(variable.initializer)
            variable._keras_initialized = True


def set_session(session: Any) -> None:
    global_state.set_global_attribute(_SESSION, session)


def manual_variable_initialization(value: bool) -> None:
    global_state.set_global_attribute("compat_shims_manual_initialization", value)


def get_graph() -> Any:
    return tf.compat.v1.get_default_graph()


def reset_uids() -> None:
    global_state.set_global_attribute("object_name_uids", None)


def symbolic(function: Any) -> Any:
    """Keras 2.3 had two graphs to run a function in, and Keras 3 has none."""
    return function


eager = symbolic
