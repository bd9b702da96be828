"""A saved model or an estimator as a function from named arrays to named arrays."""

from typing import Any, Dict, Optional

import tensorflow.compat.v1 as tf

_DEFAULT = "serving_default"


class Predictor:
    def __init__(self, session: Any, graph: Any, inputs: Dict[str, str], outputs: Dict[str, str]) -> None:
        self.session = session
        self.graph = graph
        self.feed_tensors = {key: graph.get_tensor_by_name(name) for key, name in inputs.items()}
        self.fetch_tensors = {key: graph.get_tensor_by_name(name) for key, name in outputs.items()}

    def __call__(self, input_dict: Dict[str, Any]) -> Any:
        unknown = set(input_dict) - set(self.feed_tensors)
        if unknown:
            raise ValueError(f"the model takes {sorted(self.feed_tensors)}, not {sorted(unknown)}")
        fed = {self.feed_tensors[key]: value for key, value in input_dict.items() if value is not None}
        return self.session.run(self.fetch_tensors, fed)


def from_saved_model(
    export_dir: Any,
    signature_def_key: Optional[str] = None,
    signature_def: Any = None,
    input_names: Optional[Dict[str, str]] = None,
    output_names: Optional[Dict[str, str]] = None,
    tags: Optional[str] = None,
    graph: Any = None,
    config: Any = None,
) -> Predictor:
    ways = [each for each in (signature_def_key, signature_def, input_names) if each is not None]
    if len(ways) > 1 or (input_names is None) != (output_names is None):
        raise ValueError("give one of signature_def_key, signature_def, or input_names together with output_names")
    graph = graph or tf.Graph()
    with graph.as_default():
        session = tf.Session(config=config)
        saved = tf.saved_model.load(session, [tag.strip() for tag in (tags or "serve").split(",")], export_dir)
    if input_names is not None and output_names is not None:
        return Predictor(session, graph, input_names, output_names)
    return _by_signature(session, graph, signature_def or _chosen(saved.signature_def, signature_def_key))


def from_estimator(
    estimator: Any,
    serving_input_receiver_fn: Any,
    output_key: Optional[str] = None,
    graph: Any = None,
    config: Any = None,
) -> Predictor:
    graph = graph or tf.Graph()
    with graph.as_default():
        receiver = serving_input_receiver_fn()
        outputs = estimator.model_fn(receiver.features, None, "infer", estimator.config).export_outputs
        signature = _chosen(outputs, output_key).as_signature_def(receiver.receiver_tensors)
        creator = tf.train.ChiefSessionCreator(config=config, checkpoint_dir=estimator.model_dir)
        return _by_signature(tf.train.MonitoredSession(creator), graph, signature)


def _chosen(signatures: Any, key: Optional[str]) -> Any:
    if (key or _DEFAULT) not in signatures:
        raise ValueError(f"the model has the signatures {sorted(signatures)}, not {key or _DEFAULT!r}")
    return signatures[key or _DEFAULT]


def _by_signature(session: Any, graph: Any, signature: Any) -> Predictor:
    inputs, outputs = ({key: each.name for key, each in side.items()} for side in (signature.inputs, signature.outputs))
    return Predictor(session, graph, inputs, outputs)
