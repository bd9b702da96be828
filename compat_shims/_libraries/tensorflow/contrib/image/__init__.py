"""`tf.contrib.image`."""

from compat_shims._libraries.tensorflow.contrib.rows import mirrors, written

_GEOMETRY = """
    angles_to_projective_transforms compose_transforms flat_transforms_to_matrices matrices_to_flat_transforms rotate
    transform translate translations_to_projective_transforms dense_image_warp
"""

ROWS = [
    *written("image", f"{__name__}.geometry", _GEOMETRY, "use keras.ops.image.affine_transform or map_coordinates"),
    *mirrors("image", "python.ops.image_ops"),
]
