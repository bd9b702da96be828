"""Each callback in a short `fit`, whose monitored value follows a script."""

import os
import tempfile
from functools import partial

import numpy as np
from home import keras
from measuring import digest, digest_together, fill, pattern

SCRIPT = [1.0, 0.8, 0.85, 0.79, 0.9]
HOOKS = "on_epoch_begin on_epoch_end on_batch_begin on_batch_end on_train_begin on_train_end".split()
CHOICES = {
    "monitor": ["val_acc", "val_auc"],
    "min_delta": [0.3],
    "patience": [0, 2],
    "mode": ["max"],
    "baseline": [0.5, 0.9],
    "start_from_epoch": [2],
    "factor": [0.5],
    "cooldown": [2],
    "min_lr": [0.05],
    "period": [2],
    "save_freq": [4],
    "initial_value_threshold": [0.9],
    "separator": [";"],
    "count_mode": ["steps"],
    "stateful_metrics": [["loss"]],
    "write_graph": [],
    "write_grads": [],
    "write_images": [],
    "write_steps_per_second": [],
    "save_before_preemption": [],
}
REQUIRED = {
    "BackupAndRestore": {"backup_dir": "backup"},
    "BaseLogger": {},
    "CSVLogger": {"filename": "log.csv"},
    "Callback": {"has_old_hooks": True},
    "EarlyStopping": {"patience": 1},
    "History": {},
    "LambdaCallback": {},
    "LearningRateScheduler": {"schedule": lambda epoch, rate: rate * 0.5 + 0.01 * epoch},
    "ModelCheckpoint": {"filepath": "{epoch}-{val_loss:.2f}.h5"},
    "ProgbarLogger": {},
    "ReduceLROnPlateau": {"patience": 1},
    "TensorBoard": {"log_dir": "board"},
    "TerminateOnNaN": {},
}
MORE = {
    "Callback": {"training hooks": {"has_old_hooks": False}},
    "EarlyStopping": {"unmet baseline": {"baseline": 0.5, "patience": 2, "restore_best_weights": True}},
    "ModelCheckpoint": {"best of acc": {"save_best_only": True, "monitor": "val_acc"}},
}


def cases(thing):
    if thing.kind in REQUIRED:
        yield "default", partial(_fitted, thing, {})
        for variant, arguments in [*thing.variants(CHOICES), *MORE.get(thing.kind, {}).items()]:
            yield variant, partial(_fitted, thing, arguments)


class Script(keras.callbacks.Callback):
    def on_epoch_end(self, epoch, logs=None):
        logs.update(dict.fromkeys(("val_loss", "val_acc", "val_auc"), SCRIPT[epoch]))


def _listener(base, heard, has_old_hooks):
    """The hooks' parameters could have any names, as Keras passed them by position."""
    names = HOOKS + [f"on_{mode}_{end}" for mode in ("test", "test_batch") for end in ("begin", "end")]

    if not has_old_hooks:
        names = [name.replace("on_batch", "on_train_batch") for name in names]

    def hook(name):
        if name.endswith(("train_begin", "train_end", "test_begin", "test_end")):
            return lambda self, values=None: heard.append(name)
        return lambda self, number, values=None: heard.append(f"{name}{number}")

    return type("Listener", (base,), {name: hook(name) for name in names})()


def _make(thing, arguments, heard):
    if thing.kind == "Callback":
        return _listener(thing.get(), heard, **arguments)
    if thing.kind == "LambdaCallback":
        return thing.by_position({name: lambda *given, name=name, logs=None: heard.append(name) for name in HOOKS})
    return thing.by_keyword(arguments)


def _fitted(thing, given):
    arguments, heard, before = {**REQUIRED[thing.kind], **given}, [], os.getcwd()
    inputs = keras.Input(shape=(2,))
    model = keras.Model(inputs, keras.layers.Dense(1)(inputs))
    fill(model)
    model.compile(keras.optimizers.SGD(0.1), "mse", metrics=["mae"])
    x, y = pattern((5, 2)), pattern((5, 1), 1)
    if thing.kind == "TerminateOnNaN":
        y[4] = np.nan
    epochs = len(SCRIPT) if "monitor" in thing.parameters else 2
    # Validation costs as much as training, and the script stands in for it.
    validation = {} if "monitor" in thing.parameters else {"validation_data": (x[:2], y[:2])}
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        try:
            if thing.taken(given):
                yield "positional", lambda: thing.misread_by_position(arguments)
            callbacks = [Script(), _make(thing, arguments, heard)]
            verbose = int(thing.kind == "ProgbarLogger")
            fitted = model.fit(x, y, 3, epochs, verbose, callbacks, shuffle=False, **validation)
            yield "files", lambda: " ".join(sorted(os.listdir(".")))
            if thing.kind == "CSVLogger":
                yield "columns", _first_line
        finally:
            os.chdir(before)
    yield "keys", lambda: " ".join(sorted(fitted.history))
    yield "losses", lambda: digest(np.array(fitted.history.get("loss", [])))
    yield "rates", lambda: digest(np.array(fitted.history.get("lr", [])))
    yield "weights", lambda: digest_together(model.get_weights())
    if heard:
        yield "hooks", lambda: " ".join(heard).replace("on_", "")


def _first_line():
    with open("log.csv") as file:
        return file.readline().strip()
