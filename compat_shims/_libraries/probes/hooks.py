"""Wrapping a library's functions without wrapt, which the reference may lack."""

from functools import partial, wraps
from typing import Any, Callable, Dict, Optional, Sequence


class Call:
    """A hook may change `args` and `kwargs`. The object of a method is the first of `args`."""

    def __init__(self, function: Callable[..., Any], args: Sequence[Any], kwargs: Dict[str, Any]) -> None:
        self.function = function
        self.args = list(args)
        self.kwargs = dict(kwargs)

    def proceed(self) -> Any:
        return self.function(*self.args, **self.kwargs)

    def get(self, position: Optional[int], name: str, default: Any = None) -> Any:
        if position is not None and position < len(self.args):
            return self.args[position]
        return self.kwargs.get(name, default)

    def set(self, position: Optional[int], name: str, value: Any) -> None:
        if position is not None and position < len(self.args):
            self.args[position] = value
        else:
            self.kwargs[name] = value


Hook = Callable[[Call], Any]


def wrap(owner: Any, name: str, hook: Callable[..., Any], *context: Any) -> None:
    """Have `hook(*context, call)` take the calls of a function or method, if this release has it."""
    holders = owner.__mro__ if isinstance(owner, type) else [owner]
    real = next((vars(holder)[name] for holder in holders if name in vars(holder)), None)
    if isinstance(real, staticmethod):
        setattr(owner, name, staticmethod(wrapped(real.__func__, partial(hook, *context))))
    elif callable(real):
        setattr(owner, name, wrapped(real, partial(hook, *context)))


def wrapped(real: Callable[..., Any], hook: Hook) -> Callable[..., Any]:
    @wraps(real)
    def wrapper(*args: Any, **kwargs: Any) -> Any:
        return hook(Call(real, args, kwargs))

    # AutoGraph leaves a function with the first attribute alone, and the engine looks for the second.
    vars(wrapper).update(autograph_info__=None, around_shims=partial(_around_shims, hook))
    return wrapper


def _around_shims(hook: Hook, shims: Callable[..., Any], function: Any, instance: Any, args: Any, kwargs: Any) -> Any:
    """Shims wrap the function later, and a hook has to see what the program sees. So it is called on both sides."""
    own = [] if instance is None else [instance]

    def through_shims(*given: Any, **keywords: Any) -> Any:
        return shims(function, instance, given[len(own) :], keywords)

    return hook(Call(through_shims, [*own, *args], kwargs))
