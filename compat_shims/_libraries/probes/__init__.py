"""What `compare` puts into a running program to record it, and to take chance out of it.

Unlike the shims, this code also runs on the old libraries themselves, with the shims off and nothing installed.
"""

_KERAS = r"(keras|tf_keras|tensorflow(_core)?\.python\.keras)(\.src)?"
_INITIALIZERS = r"(keras|tf_keras|tensorflow|tensorflow_core|tf_slim|compat_shims)\..*(initializers|init_ops)(_v\d)?"

# A pattern for a module's name, and the file whose `attach(tape, module)` is called once that module has run.
PROBES = (
    (r"random", "python_streams"),
    (r"numpy\.random", "numpy_streams"),
    (_INITIALIZERS, "initial_weights"),
    (r"tensorflow", "fixed_noise"),
    (r"tensorflow", "generated_datasets"),
    (r"tensorflow", "session_runs"),
    (r"tensorflow", "custom_loops"),
    (_KERAS + r"\.(engine\.training|models\.model)", "model_methods"),
    (_KERAS + r"\.(engine\.(base_layer|topology)|layers\.layer)", "layer_outputs"),
    (_KERAS + r"\.optimizer\w*\.(\w+\.)?(base_optimizer|optimizer|optimizer_v2)", "optimizer_steps"),
    (r"keras\.backend", "update_order"),
    (_KERAS + r"\.backend|compat_shims\..*\.graph_functions", "backend_functions"),
    (r"jax", "jax_keys"),
    (r"haiku\._src\.transform", "haiku_transforms"),
)
# Those whose versions a recording holds. What they draw at random while they are imported is put back.
PACKAGES = ("tensorflow", "keras", "tf_keras", "jax", "haiku", "numpy")
