"""Commands for the user to paste."""

import os
import shlex
import sys


def command(*words: str) -> str:
    if os.name == "nt":
        # cmd.exe knows only double quotes.
        return " ".join(word if shlex.quote(word) == word else f'"{word}"' for word in words)
    return " ".join(map(shlex.quote, words))


def pip(*words: str) -> str:
    """A pip command for this very interpreter."""
    return command(sys.executable, "-m", "pip", *words)
