"""What has been changed, and how to change it back."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable, List, Optional

ABSENT: "Any" = object()


class Journal:
    def __init__(self) -> None:
        self.steps: List[Callable[[], object]] = []
        # A sentence for each change that stays.
        self.irreversible: List[str] = []

    def on_undo(self, step: "Callable[[], object]") -> None:
        self.steps.append(step)

    def set(self, owner: object, name: str, value: object) -> None:
        """Set an attribute until the undoing, which leaves it alone if someone else has replaced it since."""
        step = _Restoring(owner, name, value)
        setattr(owner, name, value)
        self.steps.append(step)

    def undo(self, only: "Optional[List[Callable[[], object]]]" = None) -> None:
        steps = self.steps if only is None else only
        if only is not None:
            self.steps = [step for step in self.steps if not any(step is each for each in only)]
        while steps:
            try:
                steps.pop()()
            except Exception as error:
                self.irreversible.append(f"One patch could not be taken back: {error!r}.")


class _Restoring:
    """A closure would leave the garbage collector six objects for each of a thousand patches."""

    __slots__ = ("name", "owner", "previous", "value")

    def __init__(self, owner: object, name: str, value: object) -> None:
        self.owner, self.name, self.value = owner, name, value
        self.previous = vars(owner).get(name, ABSENT)

    def __call__(self) -> None:
        if vars(self.owner).get(self.name, ABSENT) is not self.value:
            return
        if self.previous is ABSENT:
            delattr(self.owner, self.name)
        else:
            setattr(self.owner, self.name, self.previous)
