"""Tables in the docs that a run brings up to date."""

import re


def put_row(page, heading, row, order=str.lower):
    """Into the table whose first column has that heading, in place of a row that starts the same."""
    text = page.read_text(encoding="utf-8")
    table = re.search(rf"(?m)^\| {heading} \|.*\n\|[-|]+\n((?:\|.*\n)*)", text)
    lines = [*table[1].splitlines(keepends=True), as_line(row) + "\n"]
    rows = {line.split("|")[1].strip(): line for line in lines}
    body = "".join(rows[key] for key in sorted(rows, key=order))
    page.write_text(text[: table.start(1)] + body + text[table.end(1) :], encoding="utf-8")


def as_line(row):
    return "| " + " | ".join(map(str, row)) + " |"
