"""`tf.contrib.image`."""

from compat_shims._libraries.tensorflow.contrib.rows import mirrors, written

_GEOMETRY = """
    angles_to_projective_transforms compose_transforms flat_transforms_to_matrices matrices_to_flat_transforms rotate
    transform translate translations_to_projective_transforms dense_image_warp
"""

ROWS = [
    *written("image", f"{__name__}.geometry", _GEOMETRY, "use keras.ops.image.affine_transform or map_coordinates"),
    *written(
        "image",
        f"{__name__}.matching",
        "bipartite_match",
        "match the rows in NumPy",
        reason="TensorFlow 2.0 removed the kernel. The stand-in runs in Python, so an exported graph cannot hold it.",
    ),
    *mirrors("image", "python.ops.image_ops"),
]
