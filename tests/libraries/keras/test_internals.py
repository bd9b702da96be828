"""Keras's private attributes are reached only through the table in internals.py."""

import ast
import re
from pathlib import Path

from compat_shims._libraries.keras.shared import internals

KERAS = Path(internals.__file__).parents[1]
ROWS = [row for row in vars(internals).values() if isinstance(row, internals.Private)]
ROWS += [row for slots in internals.SLOTS.values() for row in slots.values()]
NAMES = {row.name for row in ROWS if row.name.startswith("_")}
BY_NAME = ("getattr", "hasattr", "setattr", "delattr", "around", "override")
# Python's, scikit-learn's and TensorFlow's.
NOT_OF_KERAS = {
    *("_getframe", "_fields", "_replace", "_estimator_type", "_closed"),
    *("_GLOBAL_DISPATCHERS", "_add_control_inputs", "_batch", "_checkpoint", "_gradient_override_map", "_unbatch"),
    *("_deferred_dependencies", "_maybe_initialize_trackable", "_self_update_uid", "_update_uid"),
    *("_tfll_initialized", "_trackable_children", "_unique_id", "_should_act_as_resource_variable"),
    "_handle_name",
    # NumPy's.
    *("_bit_generator", "_rand", "_rng", "_seed_seq"),
    # No attribute of an object, and passed over where it is missing.
    "_THREAD_LOCAL_CUSTOM_OBJECTS",
    # Keys in the checkpoints of Keras 2.
    *("_index_dict", "_table", "_variables"),
}
IN_TENSORFLOW_TOO = {"_dropout", "_shape", "_trainable_weights"}
# What we put on Keras's objects, or on TensorFlow's.
OURS = {
    *("_defaulted", "_first_ranks", "_has_guessed_length", "_is_legacy", "_keras_initialized", "_names_all_weighted"),
    *("_old_age", "_old_input", "_old_predictions", "_phase_when_built", "_popped_layers", "_result_names"),
    *("_compat_shims_streams", "_compat_shims_term", "_has_old_seed", "_queued_streams"),
    *("_is_fused", "_made_by", "_saved_by_keras", "_side_outputs", "_weight_seen"),
    *("_keras_2", "_rng_type", "_slots"),
    # Keras 2's private methods, which we give back to subclasses of MultiHeadAttention.
    *("_build_from_signature", "_built_from_signature", "_make_output_dense", "_query_shape"),
    *("_counts_elements", "_layer_output_names", "_keras_shape", "_num_constants", "_supply", "_uses_learning_phase"),
    # The hooks that a subclass of our old base class defines.
    *("_resource_apply_dense", "_resource_apply_sparse", "_decayed_lr", "_get_hyper", "_hyper"),
}


def trees(folder):
    files = (file for file in sorted(folder.rglob("*.py")) if file.name != "internals.py")
    return [(file.relative_to(KERAS.parent).as_posix(), ast.parse(file.read_text(encoding="utf-8"))) for file in files]


def accesses(tree):
    """The object and the name for each underscore attribute, however it is spelled."""
    for node in ast.walk(tree):
        found = []
        if isinstance(node, ast.Attribute):
            found = [(node.value, node.attr)]
        elif isinstance(node, ast.Call) and getattr(node.func, "id", "") in BY_NAME and len(node.args) > 1:
            found = [(node.args[0], getattr(node.args[1], "value", None))]
        elif isinstance(node, ast.Call) and getattr(node.func, "attr", "") in ("get", "pop", "setdefault", "update"):
            names = [getattr(each, "value", None) for each in node.args[:1]] + [each.arg for each in node.keywords]
            found = [(node.func.value, name) for name in names]
        elif isinstance(node, ast.Subscript):
            found = [(node.value, getattr(node.slice, "value", None))]
        elif isinstance(node, ast.Compare) and isinstance(node.comparators[0], (ast.Call, ast.Attribute)):
            found = [(node.comparators[0], getattr(node.left, "value", None))]
        for holder, name in found:
            if isinstance(name, str) and re.fullmatch(r"_[A-Za-z]\w*", name):
                yield holder, name


def is_self(holder):
    """`self`, `vars(self)` or `super()`."""
    return any(getattr(node, "id", "") in ("self", "cls", "super") for node in ast.walk(holder))


def foreign(tree):
    """The names used, other than the own members of the module's classes."""
    classes = [node for node in ast.walk(tree) if isinstance(node, ast.ClassDef)]
    members = {getattr(node, "name", None) for cls in classes for node in cls.body}
    for node in (node for cls in classes for node in ast.walk(cls)):
        if isinstance(getattr(node, "ctx", None), ast.Store):
            members.add(getattr(node, "attr", None) or getattr(node, "id", None))
        elif isinstance(node, ast.Call) and getattr(node.func, "id", "") == "override":
            members.add(getattr(node.args[1], "value", None))
    # In a subclass of Keras's, to assign one of its attributes does not make it ours.
    if any("id='keras'" in ast.dump(base) for cls in classes for base in cls.bases):
        members -= NAMES
    return {name for holder, name in accesses(tree) if not (is_self(holder) and name in members)}


def test_no_other_module_touches_an_attribute_in_the_table():
    found = [(file, foreign(tree) & NAMES - OURS - NOT_OF_KERAS) for file, tree in trees(KERAS.parent)]
    found = [(file, names - IN_TENSORFLOW_TOO if file.startswith("tensorflow/") else names) for file, names in found]
    assert not [each for each in found if each[1]]


def test_the_keras_shims_use_no_private_attribute_that_the_table_lacks():
    found = [(file, foreign(tree) - OURS - NOT_OF_KERAS) for file, tree in trees(KERAS)]
    assert not [each for each in found if each[1]]


def test_each_row_is_used():
    text = "".join(file.read_text(encoding="utf-8") for file in KERAS.parent.rglob("*.py"))
    named = [name for name, row in vars(internals).items() if isinstance(row, internals.Private)]
    assert not [name for name in named if not re.search(rf"internals\.{name}\b|[ (]{name}\(layer\)", text)]


def test_every_spelling_is_seen():
    lines = ["x._a", "getattr(x, '_b', 0)", "vars(x)['_c']", "around(x, '_d', f)", "'_e' in vars(x)", "x.update(_f=1)"]
    lines += ["class Own:", "    def _g(self): self._h = self._g, self._h, self._i"]
    assert foreign(ast.parse("\n".join(lines))) == {"_a", "_b", "_c", "_d", "_e", "_f", "_i"}
