"""`tf.contrib.memory_stats`."""

from compat_shims._libraries.tensorflow.contrib.rows import mirrors, written

ROWS = [
    *written(
        "memory_stats",
        f"{__name__}.allocator",
        "BytesInUse=bytes_in_use BytesLimit=bytes_limit MaxBytesInUse=max_bytes_in_use",
        "use tf.config.experimental.get_memory_info",
        fidelity="approximate",
        reason="These were kernels for the GPU. The figure is now read in Python, so a saved graph does not keep it. "
        "Without a GPU, the memory in use is 0.",
    ),
    *mirrors("memory_stats", "python.ops.memory_stats_ops"),
]
