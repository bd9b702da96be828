"""The public names of the home library with their signatures, and calling them by keyword and by position."""

import ast
import inspect
import json
import re
from types import ModuleType

from home import keras


def listed(families, has_submodules):
    """Each name has its signature, or `=` and the first name of the same object."""
    names = {}
    for family in families:
        first = {}
        found = _members(getattr(keras, family), family, has_submodules)
        for name, thing in sorted(found, key=lambda each: (each[0].count("."), not _is_own_name(*each), each[0])):
            names[name] = "=" + first[id(thing)] if id(thing) in first else _signatures(thing)
            first.setdefault(id(thing), name)
    return dict(sorted(names.items()))


def _is_own_name(name, thing):
    return name.rpartition(".")[2] == getattr(thing, "__name__", "")


def _members(module, prefix, has_submodules):
    for name in dir(module):
        thing = None if name.startswith("_") else getattr(module, name)
        if callable(thing):
            yield f"{prefix}.{name}", thing
        elif isinstance(thing, ModuleType) and has_submodules:
            yield from _members(thing, f"{prefix}.{name}", has_submodules)


def _signatures(thing):
    if not isinstance(thing, type):
        return _signature(thing)
    is_layer = issubclass(thing, keras.layers.Layer) and not hasattr(thing, "update_state")
    return _signature(thing.__init__) + ("|" + _signature(thing.call) if is_layer else "")


def _signature(function):
    words = []
    for each in inspect.signature(function).parameters.values():
        if each.kind is each.POSITIONAL_OR_KEYWORD and each.name != "self":
            default = getattr(each.default, "name", each.default)
            is_plain = default is None or isinstance(default, (int, float, str, tuple, list))
            words.append(each.name + ("=" + repr(default).replace(" ", "") if is_plain else ""))
    return " ".join(words)


def _parameters(signature):
    pairs = (word.partition("=") for word in signature.split())
    return {name: ast.literal_eval(default) if default else None for name, _, default in pairs}


class Fresh:
    """An argument that is made anew for each use."""

    def __init__(self, make):
        self.make = make


def made(arguments):
    return {name: value.make() if isinstance(value, Fresh) else value for name, value in arguments.items()}


class Public:
    """One public name, as the home library had it."""

    def __init__(self, name, names):
        self.name, self.family, self.last = name, name.partition(".")[0], name.rpartition(".")[2]
        self.is_alias = names[name].startswith("=")
        original = names[name][1:] if self.is_alias else name
        self.kind = original.rpartition(".")[2]
        self.parameters, self.call_parameters = map(_parameters, names[original].partition("|")[::2])

    def get(self):
        found = keras
        for name in self.name.split("."):
            found = getattr(found, name)
        return found

    def taken(self, arguments):
        return {name: value for name, value in arguments.items() if name in self.parameters}

    def by_keyword(self, arguments, *first):
        return self.get()(*first, **made(arguments))

    def by_position(self, arguments, *first):
        """Up to the last argument that is given, with the home's defaults between."""
        order, arguments = list(self.parameters)[len(first) :], made(arguments)
        count = max([order.index(name) + 1 for name in arguments if name in order], default=0)
        values = [arguments.pop(name, self.parameters[name]) for name in order[:count]]
        return self.get()(*first, *values, **arguments)

    def variants(self, choices):
        """One argument at a time: each flag turned over, and each of the choices for its name."""
        for name, default in self.parameters.items():
            for value in choices.get(name, [not default] if isinstance(default, bool) else []):
                if value != default:
                    yield f"{name}={value}".replace(" ", ""), {name: value}

    def misread_by_position(self, arguments):
        """The settings that come out otherwise than by keyword."""
        one, other = _settings(self.by_keyword(arguments)), _settings(self.by_position(arguments))
        return sorted(key for key in {*one, *other} if one.get(key) != other.get(key))


def _settings(thing):
    settings = thing.get_config() if hasattr(thing, "get_config") else vars(thing)
    texts = {key: json.dumps(value, default=lambda each: type(each).__name__) for key, value in settings.items()}
    # Automatic names count on, and a size may be kept as a number or once for each axis.
    return {key: re.sub(r'_\d+(?=")|(?<=^\[)(\d+, )\1*(?=\d+\]$)', "", text).strip("[]") for key, text in texts.items()}
