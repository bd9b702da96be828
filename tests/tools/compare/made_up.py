"""Recordings written by hand."""

from array import array

from compat_shims._tools.compare.recordings import Draw, Event, Quantity, Recording


def quantity(role, name, *values, shape=None, **more):
    return Quantity(role, name, shape or (len(values),), array("d", values), **more)


def event(*quantities, kind="fit", is_step=True, line=7):
    return Event(kind, "train.py", line, is_step, "", list(quantities))


def loss(value, **more):
    return event(quantity("log", "loss", value), **more)


def draw(scale, size=400):
    return Draw((size,), "train.py", 3, "Normal", array("d", [scale, -scale] * (size // 2)))


def recording(*events, ending="finished", digest="same", draws=()):
    made = Recording(20, ["train.py"], digest)
    made.events, made.ending, made.draws = list(events), ending, list(draws)
    made.failure = "it crashed" if ending == "failed" else ""
    return made
