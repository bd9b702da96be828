"""Declaring one part of tf.contrib: its public module, and the modules under `python.ops` that programs import."""

from typing import Any, Dict, List, Mapping

from compat_shims.shim import Namespace

REASON = "TensorFlow 2.0 removed tf.contrib."


def removed(fix: str, reason: str = REASON) -> Dict[str, Any]:
    return {"removed": "2.0", "reason": reason, "fix": fix}


def part(name: str, modules: Mapping[str, str], fix: str) -> List[Any]:
    """`modules` gives each old module's sources. One with a leading dot lies in our package for this part."""
    sources = {
        module: [f".sequence.{name}{each}" if each.startswith(".") else each for each in listed.split()]
        for module, listed in modules.items()
    }
    everything = dict.fromkeys(each for listed in sources.values() for each in listed)
    return [
        Namespace("tf.contrib." + name, *everything, **removed(fix)),
        *(
            Namespace(f"tf.contrib.{name}.python.ops.{module}", *each, **removed(fix))
            for module, each in sources.items()
        ),
    ]
