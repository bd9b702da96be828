"""The shims that `check` cannot find from their entry alone, as regular expressions for their IDs.

A new shim that acts on code of any age needs `keywords=`, a Telltale, or a row here.
"""

# Another rule reports the usual cases.
FOUND_OTHERWISE = {
    r"keras\.KerasTensor\.tensorflow_operations|keras\.backend\.gradients.*": "The hazards for symbolic tensors.",
    r"keras\.layers\.\w+\.gates|keras\.layers\.Layer\.trainable|keras\.metrics\.Metric": "Their topics have hazards.",
    r"keras\.Model\.compile\.graph_optimizer|keras\.Sequential\.input": "Their topics have hazards.",
    r"keras\.optimizers\.Optimizer\.lr\.assignment|np\.ndarray\.methods": "Their topics have hazards.",
    r"keras\.models\.model_from_json": "The hazard for file names.",
    r".*\.load_(model|weights)\.keras_3": "The hazard for the writers of files.",
    r"np\.promotion\.\w+|np\.linalg\.eig\.real": "The hazard for NumPy 1's results, if the code shows that age.",
    r"keras\.(src\.)?(activations|constraints|regularizers)\.get\.(custom_objects|old_names|l1_l2)": (
        "The telltale for unknown names."
    ),
    r"keras\.callbacks\.\w+\._set_monitor_op": "EarlyStopping's telltale.",
    r"(tf|keras)\.later_arguments": "The general check of keywords.",
    r"tf\.(graph_mode|eager_mode|.*\.disable_(eager_execution|v2_behavior))": "The hazard for the mode, and the age.",
    r"tf\.(lost_internals|star_facades|compat\.v1\.layers\.loader|python\.layers\..*)|keras\.src\.lost_names": (
        "They serve missing names."
    ),
    r"tensorflow_estimator\..*|keras\.real_keras_2.*": "Only code that is reported as old gets there.",
    r"keras\.(KerasTensor\.name|Model\.losses|Model\.total_loss\.tested|layers\.Layer\.activation\.assigned)": (
        "They act only for code that is reported as old."
    ),
    r"keras\.backend\.function\.repeated_calls": "It serves K.function and K.gradients, which are reported.",
}
ONLY_AT_RUN_TIME = {
    r".*\.(\w*keras_3|saved|pickled|later_options|layer_names|saved_function)(\..*)?|keras\.checkpoint_keys"
    r"|.*\.(from_config|(de)?serialize(_keras_object)?|load_weights\.gates|clone_model|cell_config)(\..*)?"
    r"|keras\.src\.saving\..*|.*functional_from_config|tf\.keras\.\w+\.save": "It depends on what is in a saved file.",
    r"keras\.backend\.\w+|np\..*|tf\.cast\.wrapping": "It depends on the types, shapes or values of the arguments.",
    r".*\.(h5py_attributes|symbolic_shape|gast_literals|module_wrappers|issubdtype|float_format)"
    r"|tf\.numpy_stream\..*"
    r"|keras_tuner\..*\.(random|scipy_optimize)|haiku\..*|jax\.experimental\.host_callback\..*": (
        "It is between two installed libraries, which `doctor` examines."
    ),
    r".*\.on_keras_2(_3)?|tf_keras\.optimizers\..*": "The telltales are for Keras 3.",
    r"keras\.Model\.compile\.(inner_models|losses\.doubts|optimizer_state)|keras\.weight_terms"
    r"|.*\.add_loss\.\w+|keras\.Model\.(get_layer|layers|metrics|metrics_tensors\.appended)|.*\.Model\.operations"
    r"|keras\.Sequential\._maybe_rebuild|tf\.keras\.Model\.fit": "It depends on how the model is put together.",
    r"keras\.layers\.Layer\.(add_variable|calls\.conversion|compute_output_shape|subclasses\.attributes)"
    r"|keras\.layers\.(MultiHeadAttention\.subclasses|RNN\.states|Discretization\..*|TextVectorization\..*)"
    r"|keras\.(src\.)?initializers\.get\.custom_objects|keras_tuner\.(Oracle|Tuner|engine\.base_tuner)\..*": (
        "It depends on what the program's own classes and objects do when they run."
    ),
    r"keras\.src\..*(_make_class_weight_map_fn|GeneratorDataAdapter)": "It depends on the batches.",
    r"keras\.Variable\.dtype\.\w+|keras\.tensor_shapes\..*|jax\.(Array\.device|numpy\.ndarray\.instances)"
    r"|tf\.(Tensor\.equality|TensorShape\.dimensions|data\.Dataset\.__len__|flags\..*|compared_signatures)"
    r"|tf\.(layers\.reference_dtypes|nn\.dynamic_rnn\.keras_cells|python\.keras\.backend\.is_keras_tensor\..*)": (
        "It depends on the class of an object that can seldom be traced."
    ),
    r"jax\.config\.jax_threefry_partitionable": "It changes seeded numbers, in code that is reported as old.",
}
