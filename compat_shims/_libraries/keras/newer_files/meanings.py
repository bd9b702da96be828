"""Which class computes here what a built-in layer computed for the Keras that wrote it."""

import re
from typing import Any, Dict, Optional

from compat_shims import toolkit
from compat_shims._libraries.keras.newer_files import stand_ins
from compat_shims._libraries.keras.newer_files.installed import is_standalone
from compat_shims._libraries.keras.newer_files.refusals import Inexpressible
from compat_shims._libraries.keras.newer_files.saved_files import has_masks
from compat_shims._libraries.keras.shared import age

AGE_KEY = "compat_shims"
# The first release of the shims left these with Keras 3's use of masks, in old code too.
_MENDED_LATER = ("Concatenate", "Normalization", "Rescaling", "Identity")
# A custom layer may make a mask too, which a Sequential model's description does not show.
_CUSTOM_LAYER = re.compile(r'"module": (null|"(?!keras\b|builtins|compat_shims))')


def _likely_version(description: str) -> str:
    """`to_json` gives none. Until 3.15 a layer's call was recorded with the defaults of `mask` and `training`."""
    dropouts = description.count('"class_name": "Dropout"')
    has_defaults = '"mask": null' in description or 0 < dropouts <= description.count('"training": false')
    return "3.15" if has_defaults else "3.16"


class Writer:
    def __init__(self, description: str, version: str, is_by_old_code: bool) -> None:
        self.version = version or _likely_version(description)
        self.may_mask = has_masks(description) or bool(_CUSTOM_LAYER.search(description))
        self._has_masks = has_masks(description)
        self._has_ages = f'"{AGE_KEY}": {{' in description
        self._is_by_old_code = is_by_old_code or '"module": "compat_shims.' in description
        self._caller = age.current()

    def follows(self, version: str) -> bool:
        return toolkit.release(self.version) >= toolkit.release(version)

    def age_of(self, saved: Dict[str, Any]) -> Optional[age.CodeAge]:
        """None for a layer of modern code. The first release stored no ages, and went by the code that loads."""
        if isinstance(saved.get(AGE_KEY), dict):
            return age.from_data(saved[AGE_KEY])
        return self._caller if self._is_by_old_code and not self._has_ages else None

    def stand_in(self, name: str, saved: Dict[str, Any]) -> Any:
        """None where Keras 2's own class does the same."""
        made, config = self.age_of(saved), saved["config"]
        if made is not None and self._is_early(name, config, made):
            return None if is_standalone else stand_ins.EARLY[name]
        if is_standalone and self._is_early(name, config, age.FileAge("2.2.4")):
            is_ending = name == "Bidirectional" and made is None and self.follows("3.16")
            return stand_ins.LATE_AND_ENDING[name] if is_ending else stand_ins.LATE[name]
        has_old_masks = made is not None and (self._has_ages or name not in _MENDED_LATER)
        if name == "RandomCrop" and made is None:
            raise Inexpressible(f"Outside training, the RandomCrop {config['name']!r} would resize here, and did not.")
        if self.may_mask and self.follows("3.10") and name in stand_ins.ZEROING and not (made and self._has_ages):
            return stand_ins.ZEROING[name]
        found = self._under_masks(name, config) if self.may_mask and not has_old_masks else None
        if made is not None:
            return found
        if (found and self._has_masks) or (name == "UpSampling2D" and self._is_early(name, config, self._caller)):
            self._doubt(name)
        return found

    def _is_early(self, name: str, config: Dict[str, Any], made: age.CodeAge) -> bool:
        if not made.is_old:
            return False
        if name == "UpSampling2D":
            return config.get("interpolation") == "bilinear" and made.is_before("2.4", "")
        if name == "Bidirectional":
            return self.may_mask and made.is_standalone_before("2.4")
        return name == "Softmax" and self.may_mask and made.precedes_tensorflow_2_4("")

    def _under_masks(self, name: str, config: Dict[str, Any]) -> Any:
        if name in stand_ins.ENDING_MASKS:
            is_ended = self.follows("3.16") and config.get("return_sequences", True)
            return stand_ins.ENDING_MASKS[name] if is_ended else None
        return stand_ins.PASSING_MASKS.get(name) or (stand_ins.MERGING_MASKS.get(name) if self.follows("3.4") else None)

    def _doubt(self, name: str) -> None:
        if self._caller.is_old and not self._has_ages:
            toolkit.warn(
                "keras.models.load_model",
                f"The file does not say whether old code built its {name} layer, so that has Keras 3's meaning. "
                "If an old program saved it under compat_shims, build the model from its source and call load_weights.",
            )
