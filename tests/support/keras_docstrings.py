"""Prints the examples in the installed Keras's docstrings as one seeded script. It runs on the stack under test."""

import doctest
from textwrap import indent

import keras

MODULES = "activations constraints initializers layers losses metrics optimizers regularizers".split()
START = "import keras\nimport numpy as np\nfrom keras import layers, ops\n"


def examples():
    things = {
        f"{module}.{name}": thing for module in MODULES for name, thing in sorted(vars(getattr(keras, module)).items())
    }
    for docstring, name in {getattr(thing, "__doc__", None): name for name, thing in things.items()}.items():
        try:
            found = doctest.DocTestParser().get_examples(docstring or "") if callable(things[name]) else []
        except ValueError:
            continue
        lines = [line for example in found for line in statement(example.source)]
        if lines and not any(word in "".join(lines) for word in ("get_file", "load_data", "imagenet")):
            yield name, lines


def statement(source):
    for mode, form in (("eval", "shown({})\n"), ("exec", "{}\n")):
        try:
            compile(source, "", mode)
        except SyntaxError:
            continue
        return [form.format(source.rstrip() + "\n")]
    return []


print(START)
print(
    "def shown(value):\n    if hasattr(value, 'shape') or isinstance(value, (tuple, float, int)):\n        print(value)"
)
for number, (name, lines) in enumerate(examples()):
    print(f"def example_{number}():\n{indent(''.join(lines), '    ')}")
    print(f"keras.utils.set_random_seed(0)\ntry:\n    example_{number}()\n    print({name!r}, 'ran')")
    # Some examples use names that their docstring never defines.
    print(f"except Exception as error:\n    print({name!r}, type(error).__name__)")
