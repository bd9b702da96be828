"""The outcome of `compat-shims compare`, in words."""

import sys
import textwrap
from typing import Any, Dict

from compat_shims._entry import output

_QUANTITIES = {"start": "{} before the call", "weight": "the weight {}", "gradient": "the gradient of {}"}
_STATES = {
    "used": "The shim {} was used",
    "skipped": "The shim {} was skipped",
    "unused": "A known change, {}, got no shim",
    "warned": "The run was warned about {}",
}


def show(outcome: Dict[str, Any]) -> None:
    for side in ("reference", "here"):
        output.show(f"{side.capitalize() + ':':11}{versions(outcome[side])}")
    if outcome["verdict"] == "agree":
        _show_agreement(outcome)
    elif outcome["verdict"] == "differ":
        _show_difference(outcome["difference"])
    else:
        output.show("The runs could not be compared.", output.YELLOW)
        output.show(outcome["reason"][:1].upper() + outcome["reason"][1:])
    for suspect in outcome["suspects"]:
        _paragraph(f"{_STATES[suspect['state']].format(suspect['id'])}: {suspect['reason']}")
    for note in outcome["notes"]:
        output.show("Note: " + note)


def versions(found: Dict[str, str]) -> str:
    return ", ".join(f"{name} {version}" for name, version in found.items())


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def progress(title: str, steps: int) -> None:
    if sys.stderr.isatty():
        print(f"\x1b[K{title}: step {steps}" if title else "\x1b[K", end="\r", file=sys.stderr, flush=True)


def _paragraph(text: str) -> None:
    output.show(textwrap.fill(text, 118, initial_indent="  ", subsequent_indent="    "))


def _show_agreement(outcome: Dict[str, Any]) -> None:
    extent = "and were stopped there" if outcome["stopped"] else "to the program's end"
    output.show(f"The runs agree for {counted(outcome['steps'], 'training step')}, {extent}.", output.GREEN)
    calls = ", ".join(f"{kind} ({count})" for kind, count in outcome["calls"].items())
    _paragraph(f"Compared: {outcome['quantities']} results and weights, from {calls}.")
    largest = outcome["largest"]
    if largest:
        quantity = largest["quantity"]
        _paragraph(f"Largest difference: {quantity['gap']:.2g}, in {_name(quantity)} at {_place(largest)}.")
    else:
        _paragraph("Largest difference: 0.")


def _show_difference(difference: Dict[str, Any]) -> None:
    output.show(f"The runs differ at {_place(difference)}.", output.RED)
    if difference["summary"]:
        _paragraph(difference["summary"][0].upper() + difference["summary"][1:] + ".")
    if difference["quantity"]:
        _paragraph(f"First difference: {_name(difference['quantity'])}{_both(difference['quantity'])}.")
    if difference["input"]:
        _paragraph(f"The call was given other data: {difference['input']['name']}{_both(difference['input'])}.")
    layer = difference["layer"]
    if layer:
        is_renamed = layer["name"] != layer["in_reference"]
        details = [layer["class"], is_renamed and f"{layer['in_reference']} in the reference"]
        name = layer["name"] + (f" ({'; '.join(filter(None, details))})" if any(details) else "")
        whose = f", whose output{_both(difference['layer_output'])}" if difference["layer_output"] else ""
        _paragraph(f"First layer that differs: {name}{whose}.")


def _place(difference: Dict[str, Any]) -> str:
    when = "in step" if difference["is_step"] else "after step"
    step = f"{when} {difference['step']}" if difference["step"] else "before any training"
    return f"{difference['file'] or 'the program'}:{difference['line']} ({difference['call']}, {step})"


def _name(quantity: Dict[str, Any]) -> str:
    return _QUANTITIES.get(quantity["role"], "{}").format(quantity["name"])


def _both(quantity: Dict[str, Any]) -> str:
    if quantity["gap"] is None:
        return " has the shape {} in the reference and {} here".format(*quantity["shapes"])
    where = f" at {quantity['element']}" if quantity["element"] else ""
    if quantity["element"] is None:
        where = ", summed over a block,"
    return f"{where} is {float(quantity['reference']):.7g} in the reference and {float(quantity['here']):.7g} here"
