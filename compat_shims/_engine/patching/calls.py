"""One call of an adapted function, as the shim sees it."""

import sys
from typing import Any, Callable, Dict, Optional, Sequence, Tuple

from compat_shims._engine.dating import running
from compat_shims._engine.dating.era import Era
from compat_shims._engine.model.changes import Adapt
from compat_shims._engine.model.errors import Unavailable, deliberate, drop_our_frame, is_deliberate
from compat_shims._engine.patching import supplying
from compat_shims._engine.process import frames, names
from compat_shims._engine.process.state import ABSENT
from compat_shims._engine.reporting import log


class Call:
    """The shim may change `args` and `kwargs`. `instance` is the object of a method, and `function` is the real one."""

    def __init__(
        self,
        shim: Adapt,
        function: Callable[..., Any],
        instance: Any,
        args: Tuple[Any, ...],
        kwargs: Dict[str, Any],
        later: Sequence[Adapt] = (),
    ) -> None:
        self._later = later
        self.shim = shim
        self.function = function
        self.instance = instance
        self.args = args
        self.kwargs = dict(kwargs)
        self._result = ABSENT
        self._error: Optional[Exception] = None

    def proceed(self) -> Any:
        """Call the real function with `args` and `kwargs` as they are now, through any later shims for it."""
        try:
            if self._later:
                self._result = adapt(self._later, self.function, self.instance, self.args, self.kwargs)
            else:
                self._result = self.function(*self.args, **self.kwargs)
        except Exception as error:
            self._error = error
            raise
        return self._result

    def note(self, detail: str = "", **how: Any) -> None:
        """Log that the shim is changing this call. In strict mode this raises unless the change is exact."""
        hook = sys._getframe(1)
        if not frames.module_name(hook).startswith("compat_shims."):
            # Somebody else's hook would be taken for the code that made the call.
            how["frame"] = next((each for each in frames.upwards(hook) if each.f_code is adapt.__code__), None)
        log.patched(self.shim, detail=detail, **how)

    def proves_age(self, what: str) -> None:
        """The call would have failed without the shim, so the code that makes it is from before the change."""
        library = names.library_of(self.shim)
        running.rescued(frames.caller(library), library, self.shim.changed, what)

    def era(self) -> Era:
        """The era of the nearest calling code. Under tracing that may not be the code which named the function."""
        library = names.library_of(self.shim)
        return running.era_at(frames.caller(library), library)


def adapt(steps: Sequence[Adapt], function: Callable[..., Any], instance: Any, args: Any, kwargs: Any) -> Any:
    """Run the first step, whose `proceed` runs the others."""
    if not steps:
        return function(*args, **kwargs)
    shim, later = steps[0], steps[1:]
    call = Call(shim, function, instance, args, kwargs, later)
    try:
        _rename_keywords(call)
        return supplying.implementation(shim.use)(call) if shim.use else call.proceed()
    except Exception as error:
        if error is call._error or is_deliberate(error):
            drop_our_frame(error)
            raise
        if isinstance(error, Unavailable):
            raise deliberate(RuntimeError("compat_shims: " + log.explained(shim, None, str(error)))) from call._error
        log.failed("the shim for " + shim.id, error)
    # The real function must not run twice.
    if call._result is not ABSENT:
        return call._result
    if call._error is not None:
        raise call._error
    return adapt(later, function, instance, args, kwargs)


def _rename_keywords(call: Call) -> None:
    for old, new in call.shim.renamed.items():
        if old in call.kwargs:
            if new in call.kwargs:
                raise deliberate(TypeError(f"compat_shims: {call.shim.wraps} got both {old}= and its new name {new}="))
            call.note(f"Passing {old}= as {new}=.")
            call.kwargs[new] = call.kwargs.pop(old)
            if call.shim.changed and call.shim.dates_code:
                call.proves_age(f"passes {old}=")
