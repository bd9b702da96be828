"""ImageDataGenerator's geometry before Keras 2.9, which exchanged the two axes and moved the centre by a pixel."""

from functools import partial
from typing import Any, Dict

import numpy as np

from compat_shims.toolkit import Call, doubt, require

_UNMOVED = {"theta": 0, "tx": 0, "ty": 0, "shear": 0, "zx": 1, "zy": 1}
_SUBJECT = "The direction of ImageDataGenerator's width_shift_range and height_shift_range"


def generator(call: Call) -> None:
    call.proceed()
    made, era = call.instance, call.era()
    shifts = made.width_shift_range, made.height_shift_range
    moves = any(map(np.any, (*shifts, made.rotation_range, made.shear_range, np.subtract(made.zoom_range, 1))))
    if era.is_unsure_of("2.9") and not np.array_equal(*shifts):
        doubt(era, _SUBJECT, "2.9")
    if moves and era.precedes("2.9") and type(made).apply_transform.__module__.startswith("keras."):
        call.note(because=era.because())
        made.apply_transform = partial(_transformed, made)


def _transformed(made: Any, x: Any, transform_parameters: Dict[str, Any]) -> Any:
    geometry = {name: transform_parameters.get(name, default) for name, default in _UNMOVED.items()}
    if geometry != _UNMOVED:
        planes = np.moveaxis(x, made.channel_axis - 1, 0)
        matrix, shift = _matrix_and_shift(**geometry)
        centre = np.array(planes.shape[1:]) / 2 + 0.5
        move = partial(
            require("scipy.ndimage").affine_transform, matrix=matrix, offset=centre + shift - matrix @ centre
        )
        moved = [move(each, order=made.interpolation_order, mode=made.fill_mode, cval=made.cval) for each in planes]
        x = np.stack(moved, made.channel_axis - 1)
    return type(made).apply_transform(made, x, {**transform_parameters, **_UNMOVED})


def _matrix_and_shift(theta: float, tx: float, ty: float, shear: float, zx: float, zy: float) -> Any:
    angles = np.radians([theta, shear])
    (cos, cos_shear), (sin, sin_shear) = np.cos(angles), np.sin(angles)
    turn = np.array([[cos, -sin], [sin, cos]])
    return turn @ [[zx, -sin_shear * zy], [0, cos_shear * zy]], turn @ [tx, ty]
