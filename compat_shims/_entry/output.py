"""What the commands share in printing."""

import argparse
import json
import os
import re
import sys
import time
from typing import Any, Iterator, Optional, Sequence, TextIO, TypeVar

Item = TypeVar("Item")
RED, GREEN, YELLOW, BOLD = "1;31", "32", "33", "1"
_CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def add_json_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON instead of text")


def show_json(data: Any) -> None:
    print(json.dumps(data, indent=2))


def show(text: str = "", colour: str = "", file: Optional[TextIO] = None) -> None:
    """File names and code are the user's, so they must neither drive the terminal nor fail to encode."""
    text = _CONTROL_CHARACTERS.sub(lambda match: repr(match.group())[1:-1], text)
    file = file or sys.stdout
    encoding = file.encoding or "utf-8"
    text = text.encode(encoding, "backslashreplace").decode(encoding)
    has_colour = colour and file.isatty() and not os.environ.get("NO_COLOR")
    print(f"\x1b[{colour}m{text}\x1b[0m" if has_colour else text, file=file)


def show_diff(diff: str, encoding: str) -> None:
    """In a pipe, a diff has the file's own bytes."""
    if not sys.stdout.isatty():
        sys.stdout.flush()
        sys.stdout.buffer.write(diff.encode(encoding.replace("-sig", "")))
        sys.stdout.buffer.flush()
        return
    for line in diff.splitlines():
        show(line, {"-": RED, "+": GREEN}.get(line[:1], ""))


def with_progress(label: str, items: Sequence[Item]) -> Iterator[Item]:
    """Says on stderr how far a long run is: in place on a terminal, and otherwise a line every few seconds."""
    in_place = sys.stderr.isatty()
    interval = 0.5 if in_place else 3
    due = time.monotonic() + interval
    for done, item in enumerate(items):
        if done and time.monotonic() >= due:
            print(f"{label} {done}/{len(items)} files", end="\r" if in_place else "\n", file=sys.stderr, flush=True)
            due = time.monotonic() + interval
        yield item
    if in_place:
        print("\x1b[K", end="", file=sys.stderr, flush=True)
