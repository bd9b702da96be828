"""HParams: named settings that keep the type of their first value."""

import json
import numbers
import re
from typing import Any, Dict, Iterator, Mapping, Optional, Tuple

_NAME = re.compile(r"[A-Za-z][.\w]*")
_BOOLEANS = {"true": True, "True": True, "false": False, "False": False}
_NO_PROTOS = "compat_shims: the HParamDef message went with tf.contrib. Use to_json() and parse_json()."


def parse_values(values: str, type_map: Mapping[str, type], ignore_unknown: bool = False) -> Dict[str, Any]:
    """Read `a=1,b=[2,3],c[0]=4`. Assignments by index give a dictionary from index to value."""
    found: Dict[str, Any] = {}
    for name, index, text in _assignments(values):
        if name not in type_map:
            if ignore_unknown:
                continue
            raise ValueError(f"there is no setting called {name}")
        if not text.startswith("["):
            value = _from_text(name, type_map[name], text)
        elif index is None:
            value = [_from_text(name, type_map[name], each) for each in re.findall("[^ ,]+", text[1:-1])]
        else:
            raise ValueError(f"{name}[{index}] is one element, and cannot take a list")
        holder, key = (found, name) if index is None else (found.setdefault(name, {}), index)
        if not isinstance(holder, dict) or key in holder:
            raise ValueError(f"{name} is set twice in {values}")
        holder[key] = value  # type: ignore[index]
    return found


class HParams:
    def __init__(self, hparam_def: Any = None, model_structure: Any = None, **kwargs: Any) -> None:
        if hparam_def:
            raise NotImplementedError(_NO_PROTOS)
        # For each name, the type of its values and whether it holds a list of them. Old pickles have this too.
        self._hparam_types: Dict[str, Tuple[type, bool]] = {}
        self._model_structure = model_structure
        for name, value in kwargs.items():
            self.add_hparam(name, value)

    def add_hparam(self, name: str, value: Any) -> None:
        if getattr(self, name, None) is not None:
            raise ValueError(f"{name} is taken, by another setting or by a method of HParams")
        is_list = isinstance(value, (list, tuple))
        if is_list and not value:
            raise ValueError(f"{name} is an empty list, so the type of its elements is unknown")
        self._hparam_types[name] = type(value[0] if is_list else value), is_list
        setattr(self, name, value)

    def set_hparam(self, name: str, value: Any) -> None:
        setattr(self, name, self._conformed(name, value))

    def del_hparam(self, name: str) -> None:
        if self._hparam_types.pop(name, None):
            delattr(self, name)

    def override_from_dict(self, values_dict: Mapping[str, Any]) -> "HParams":
        for name, value in values_dict.items():
            self.set_hparam(name, value)
        return self

    def set_from_map(self, values_map: Mapping[str, Any]) -> "HParams":
        return self.override_from_dict(values_map)

    def parse(self, values: str) -> "HParams":
        types = {name: kind for name, (kind, _) in self._hparam_types.items()}
        return self.override_from_dict(parse_values(values, types))

    def parse_json(self, values_json: str) -> "HParams":
        return self.override_from_dict(json.loads(values_json))

    def values(self) -> Dict[str, Any]:
        return {name: getattr(self, name) for name in self._hparam_types}

    def to_json(self, indent: Optional[int] = None, separators: Any = None, sort_keys: bool = False) -> str:
        return json.dumps(self.values(), indent=indent, separators=separators, sort_keys=sort_keys)

    def get(self, key: str, default: Any = None) -> Any:
        if key not in self:
            return default
        if default is not None:
            self._conformed(key, default)
        return getattr(self, key)

    def set_model_structure(self, model_structure: Any) -> None:
        self._model_structure = model_structure

    def get_model_structure(self) -> Any:
        return self._model_structure

    def to_proto(self, export_scope: Any = None) -> Any:
        raise NotImplementedError(_NO_PROTOS)

    def __contains__(self, key: str) -> bool:
        return key in self._hparam_types

    def __str__(self) -> str:
        return ",".join(f"{name}={value}" for name, value in self.values().items())

    def __repr__(self) -> str:
        return f"{type(self).__name__}({sorted(self.values().items())})"

    def _conformed(self, name: str, value: Any) -> Any:
        kind, is_list = self._hparam_types[name]
        if is_list != isinstance(value, list):
            raise ValueError(f"{name} takes {'a list' if is_list else 'a single value'}, not {value!r}")
        return [_cast(name, kind, each) for each in value] if is_list else _cast(name, kind, value)


def _assignments(rest: str) -> Iterator[Tuple[str, Optional[int], str]]:
    """The name, the index if any, and the text of the value. A comma ends a value, unless it is inside brackets."""
    while rest:
        target, equals, after = rest.partition("=")
        name, bracket, index = target.rstrip().partition("[")
        after = after.lstrip()
        listed = after[: after.find("]") + 1] if after.startswith("[") else ""
        plain, _, after = after[len(listed) :].partition(",")
        has_bad_index = bracket and not (index.endswith("]") and index[:-1].strip().isdecimal())
        if not (equals and _NAME.fullmatch(name)) or has_bad_index or (listed and plain) or "[" in plain:
            raise ValueError(f"settings are written a=1,b=[2,3],c[0]=4, which {rest!r} is not")
        yield name, int(index[:-1]) if bracket else None, listed or plain
        rest = after.lstrip()


def _from_text(name: str, kind: type, text: str) -> Any:
    try:
        if kind is bool:
            return _BOOLEANS[text] if text in _BOOLEANS else bool(int(text))
        return kind(text)
    except ValueError:
        raise ValueError(f"{name} takes values of type {kind.__name__}, not {text!r}") from None


def _cast(name: str, kind: type, value: Any) -> Any:
    """Widen a value, as from int to float, but never change its sort."""
    if kind in (type(value), type(None)):
        return value
    sorts: Any = ((str, bytes), bool, numbers.Integral, numbers.Number)
    fits = all(isinstance(value, sort) for sort in sorts if issubclass(kind, sort))
    if not fits or (isinstance(value, bool) and kind is not bool):
        raise ValueError(f"{name} takes values of type {kind.__name__}, not {value!r}")
    return kind(value)
