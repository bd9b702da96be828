"""What a weight had as a tf.Variable."""

from typing import Any

from tensorflow.python.util.object_identity import Reference


def _of_value(name: str) -> property:
    return property(lambda weight: getattr(weight.value, name))


def ref(self: Any) -> Any:
    return Reference(self)


experimental_ref = ref
read_value = _of_value("read_value")
get_shape = _of_value("get_shape")
device = _of_value("device")
sparse_read = _of_value("sparse_read")
gather_nd = _of_value("gather_nd")
scatter_add = _of_value("scatter_add")
scatter_sub = _of_value("scatter_sub")
scatter_update = _of_value("scatter_update")
scatter_nd_add = _of_value("scatter_nd_add")
scatter_nd_sub = _of_value("scatter_nd_sub")
scatter_nd_update = _of_value("scatter_nd_update")
