"""tf.flags before it became absl's."""

import sys
from typing import Any, List, Optional

from compat_shims.shim import Patch
from compat_shims.toolkit import Change


def parse_flags(change: Change) -> None:
    from absl.flags import FlagValues

    def _parse_flags(flags: Any, args: Optional[List[str]] = None) -> List[str]:
        change.note()
        return list(flags(sys.argv[:1] + (sys.argv[1:] if args is None else args), known_only=True)[1:])

    facts = change.code.facts if change.code else None
    if facts is not None and "_parse_flags" in facts.attributes and "_parse_flags" not in facts.defined:
        change.set(FlagValues, "_parse_flags", _parse_flags)


SHIMS = [
    Patch(
        "tf.flags.FLAGS._parse_flags",
        parse_flags,
        mentioning="._parse_flags(",
        per_file=True,
        versions=">=1.5",
        fidelity="approximate",
        reason="tf.flags is absl's since TensorFlow 1.5, so FLAGS.__flags holds Flag objects and not their values.",
        fix="call FLAGS(sys.argv), and read FLAGS.flag_values_dict()",
        symptom="_parse_flags",
    )
]
