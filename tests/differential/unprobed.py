"""The public names that have no case, as regular expressions, each with its reason."""

UNPROBED = {
    r"\w+\.(\w+\.)?(get|serialize|deserialize)": "The cases by name and reloaded go through it.",
    r"\w+\.((de)?serialize_keras_object|func_dump|func_load|has_arg|namedtuple|object_list_uid|to_list|transpose_shape"
    r"|clip_norm|zip|Iterable|OrderedDict|Progbar|deque|standardize_input_data)|activations\.Layer": (
        "Keras 2.2's module imported this helper for its own use."
    ),
    r"[\w.]+\.(AbstractRNNCell|Wrapper|PreprocessingLayer|Recurrent|ConvRecurrent2D|Loss|Metric|PyMetric|Optimizer"
    r"|LearningRateSchedule|Initializer|Regularizer|Constraint)": "A base class, which computes nothing by itself.",
    r"layers\.(Input|InputLayer|InputSpec)|callbacks\.CallbackList|losses\.Reduction": "Other cases are made with it.",
    r"layers\.(ConvLSTM2DCell|ConvRNN2D)": "A part of ConvLSTM2D, whose cases run it.",
    r"layers\.CuDNN(GRU|LSTM)": "It needs a GPU at home.",
    r"layers\.DenseFeatures": "It takes feature columns, and no tensors.",
    r"callbacks\.BaseLogger": "It fails in tf.keras 2.15's own fit. The other homes have its cases.",
    r"callbacks\.RemoteMonitor": "It only posts the logs to a server.",
    r"callbacks\.SidecarEvaluatorModelExport": "It runs in a SidecarEvaluator, and not in fit.",
}
