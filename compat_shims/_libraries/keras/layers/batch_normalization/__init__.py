"""BatchNormalization: the arguments that it lost, and which statistics it uses and keeps in training."""

from typing import TYPE_CHECKING, Any, Iterator

from compat_shims import toolkit
from compat_shims._libraries.keras.layers.base_layer import OLD_LAYER
from compat_shims._libraries.keras.layers.keras_1_keywords import constructors
from compat_shims._libraries.keras.shared.layer_arguments import refuse, take
from compat_shims._libraries.keras.shared.layer_findings import changed_layers
from compat_shims.shim import Hazard, Step
from compat_shims.toolkit import Call, argument, set_argument

if TYPE_CHECKING:
    from compat_shims.checking import Finding, Subject

_ID = "keras.layers.BatchNormalization.call"


def initialize(call: Call) -> Any:
    refuse(call, "mode", "Only mode=0, which normalises each feature over the batch, is left.")
    if toolkit.is_running("keras", ">=3"):
        # It chose between kernels.
        take(call, "fused")
        refuse(call, "virtual_batch_size", "Split the batch yourself.")
        refuse(call, "adjustment", "Apply it in a layer of its own.")
        axis = argument(call, 0, "axis")
        if isinstance(axis, (list, tuple)) and len(axis) == 1:
            call.note("Taking a list of one axis as that axis.")
            set_argument(call, 0, "axis", axis[0])
    return call.proceed()


def find(subject: "Subject") -> Iterator["Finding"]:
    may_be_frozen = subject.era("tensorflow").precedes("2.0") and subject.program_mentions(("trainable",))
    return changed_layers(subject, _ID, "BatchNormalization", standalone="2.4", tf_keras="2.3" if may_be_frozen else "")


SHIMS = [
    *constructors("BatchNormalization", initialize, ("mode", "fused", "virtual_batch_size", "adjustment")),
    Step(
        _ID,
        f"{__name__}.old_statistics:restore",
        of=OLD_LAYER,
        reason="Keras 3 changed which statistics the layer uses and keeps in training.",
        fix="retrain, with a lower momentum if training is short",
        versions=">=3",
    ),
    Hazard("keras", find, ">=3"),
]
