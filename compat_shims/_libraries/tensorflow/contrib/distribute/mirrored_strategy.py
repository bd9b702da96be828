"""contrib's MirroredStrategy, which counted GPUs where today's lists devices."""

from typing import Any, Optional

import tensorflow.compat.v1 as tf

from compat_shims._libraries.tensorflow.contrib.refusals import refuse_unless


class MirroredStrategy(tf.distribute.MirroredStrategy):
    def __init__(
        self,
        devices: Any = None,
        num_gpus: Optional[int] = None,
        num_gpus_per_worker: Optional[int] = None,
        cross_device_ops: Any = None,
        auto_shard_dataset: bool = False,
        cross_tower_ops: Any = None,
    ) -> None:
        refuse_unless(auto_shard_dataset=not auto_shard_dataset)
        counts = [count for count in (num_gpus, num_gpus_per_worker) if count is not None]
        if len(counts) + (devices is not None) > 1:
            raise ValueError("give only one of devices, num_gpus and num_gpus_per_worker")
        if counts:
            devices = [f"/device:GPU:{index}" for index in range(counts[0])] or ["/device:CPU:0"]
        super().__init__(devices, cross_device_ops or cross_tower_ops)
