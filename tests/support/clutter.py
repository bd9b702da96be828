"""What working projects carry around without running it: dead old code, look-alike names and unused old files."""

from textwrap import indent
from typing import NamedTuple, Sequence


class Library(NamedTuple):
    imports: str
    # Statements that would prove a program old.
    old_lines: Sequence[str]
    # Members that only its old objects have, and a method that the modern programs call.
    old_members: Sequence[str]
    live_method: str


FAKELIB = Library(
    "import fakelib",
    [
        "fakelib.many_1()",
        "fakelib.maths.keep(keep_prob=1)",
        "fakelib.Model().fit_slowly()",
        "import fakelib.engine.core",
    ],
    ["fit_slowly"],
    "fit",
)
TENSORFLOW_AND_KERAS = Library(
    "import keras\nimport tensorflow as tf",
    [
        "tf.log(1.0)",
        "tf.Session().run(tf.placeholder(tf.float32))",
        "tf.nn.dropout(1.0, keep_prob=0.5)",
        "tf.enable_eager_execution()",
        "tf.concat(1, [])",
        "from keras.layers.core import Dense",
        "keras.layers.Dense(output_dim=1)",
        "keras.optimizers.Adam(lr=0.1)",
        "keras.layers.LeakyReLU(alpha=0.1)",
        "keras.Sequential().fit(1, nb_epoch=1)",
        "keras.Sequential().compile('sgd', metrics=['accuracy']); keras.Sequential().fit().history['val_acc']",
        "tf.keras.layers.Dense(1)",
    ],
    ["predict_classes", "fit_generator", "compiled_loss", "get_output_at", "_decayed_lr", "export_savedmodel", "lr"],
    "fit",
)

DEAD_CODE = [
    "def unused_{n}():\n{old1}",
    "def {live}():\n{old1}",
    "def outer_{n}():\n    inner_{n}()\n\ndef inner_{n}():\n    outer_{n}()\n{old1}",
    "async def unused_{n}():\n{old1}",
    "import functools\n@functools.lru_cache()\ndef unused_{n}():\n{old1}",
    "def noted(f):\n    def wrapper(*args):\n        [].append(f(*args))\n    return wrapper\n"
    "@noted\ndef unused():\n{old1}",
    "class Unused{n}:\n    def __init__(self):\n{old2}",
    "class Base{n}:\n    def __init__(self):\n{old2}\nclass Derived{n}(Base{n}):\n    pass",
    "class Used{n}:\n    def leftover_{n}(self):\n{old2}\nUsed{n}()",
    "class Used{n}:\n    def {live}(self):\n{old2}\nUsed{n}()",
    "def used_{n}():\n    def inner():\n{old2}\nused_{n}()",
    "def used_{n}():\n    return\n{old1}\nused_{n}()",
    "if False:\n{old1}",
    "LEGACY_{n} = False\nif LEGACY_{n}:\n{old1}",
    "import typing\nif typing.TYPE_CHECKING:\n{old1}",
    "import sys\nif sys.version_info < (3,):\n{old1}",
    "def unused_{n}():\n    import unused_file",
    "'''\n{old1}\n'''",
]
LOOK_ALIKES = [
    "import types\nargs_{n} = types.SimpleNamespace({member}=print)\nargs_{n}.{member}",
    "import argparse\nparsed_{n} = argparse.Namespace({member}=str)\nparsed_{n}.{member}(1)",
    "class Own{n}:\n    def {member}(self, **options):\n        pass\nOwn{n}().{member}(nb_epoch=1)",
    "import types\ndef read_{n}(options):\n    return options.{member}()\n"
    "read_{n}(types.SimpleNamespace({member}=str))",
    "import collections\nhistory = collections.defaultdict(list)\nhistory['val_acc'], history['lr'], ['accuracy']",
    "class Run{n}:\n    def __init__(self):\n        self.history = {{'acc': 1}}\n"
    "Run{n}().history['acc'], ['accuracy']",
    "import types\ndef shadow_{n}(tf, fakelib):\n    return tf.log, fakelib.many_1\n"
    "shadow_{n}(*[types.SimpleNamespace(log=1, many_1=1)] * 2)",
]


def added_to(files, rng, library, count=8):
    """The same program with clutter at the end of its files, and an old file that nothing imports beside each."""
    files = dict(files)
    names = [name for name in files if name.endswith(".py")]
    for number in range(count):
        name, old = rng.choice(names), rng.choice(library.old_lines)
        snippets = rng.choice([DEAD_CODE, DEAD_CODE, LOOK_ALIKES])
        # A module's main block runs only where it is the script.
        extra = ["if __name__ == '__main__':\n{old1}"] if name != "main.py" and snippets is DEAD_CODE else []
        text = rng.choice(snippets + extra).format(
            n=number,
            old1=indent(old, " " * 4),
            old2=indent(old, " " * 8),
            member=rng.choice(library.old_members),
            live=library.live_method,
        )
        files[name] += f"\n{library.imports}\n{text}\n"
    for name in names:
        files[name.rpartition("/")[0] + "/unused_file.py" if "/" in name else "unused_file.py"] = "\n".join(
            [library.imports, *rng.sample(list(library.old_lines), 2), ""]
        )
    return files
