"""What the probes are told of the reference, so that a run can start as that did."""

from base64 import b64encode
from typing import Any, Dict, Optional

from compat_shims._tools.compare import aligning, stored_form
from compat_shims._tools.compare.recordings import Recording


def for_probes(reference: Optional[Recording], digest: str) -> Dict[str, Any]:
    """An event goes by its kind and its number in that kind. `digest` is that of the script to be run."""
    if reference is None:
        return {"draws": None, "starts": {}, "looked_into": None, "settings": {}}
    kinds = aligning.by_kind(reference).items()
    events = {f"{kind} {number}": event for kind, of_kind in kinds for number, event in enumerate(of_kind)}
    starts = {name: [each.draw for each in event.quantities if each.draw is not None] for name, event in events.items()}
    return {
        "draws": [{"shape": each.shape, "values": _encoded(each.values)} for each in reference.draws],
        # Only a port can have made its layers in another order.
        "starts": starts if digest != reference.digest else {},
        "looked_into": [name for name, event in events.items() if event.having("layer")],
        "settings": reference.settings,
    }


def _encoded(values: Any) -> str:
    return b64encode(stored_form.as_bytes(values)).decode()
