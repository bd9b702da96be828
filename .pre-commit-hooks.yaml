- id: compat-shims-check
  name: compat-shims check
  description: Lists the code that fails, or computes something else, on the installed TensorFlow, Keras or JAX.
  entry: compat-shims check
  # The answer depends on the libraries that the project runs on, so the hook uses the project's own environment.
  language: system
  types_or: [python, jupyter]
  # A file's age can rest on any other file, so whole folders are checked, and not only what changed.
  pass_filenames: false
  args: [.]
