"""Methods that a strategy now has under another name."""

from typing import Any

# The bound method itself, so that AutoGraph sees no frame of ours.
run: Any = property(lambda strategy: strategy.run)
