"""Python 3.10 left the abstract containers only in `collections.abc`."""

from compat_shims.shim import Alias

_CLASSES = (
    "AsyncGenerator AsyncIterable AsyncIterator Awaitable ByteString Callable Collection Container Coroutine Generator "
    "Hashable ItemsView Iterable Iterator KeysView Mapping MappingView MutableMapping MutableSequence MutableSet "
    "Reversible Sequence Set Sized ValuesView"
).split()

SHIMS = [Alias("collections." + name, "collections.abc." + name, removed="3.10") for name in _CLASSES]
