"""Labels, downloads and pickled tokenizers."""

import inspect
import os
from typing import Any, Callable

from compat_shims.toolkit import Call, resolve


def to_categorical(call: Call) -> Any:
    dtype = call.args[2] if len(call.args) > 2 else call.kwargs.pop("dtype", None)
    call.args = call.args[:2]
    result = call.proceed()
    if not hasattr(result, "astype") or (dtype is None and not call.era().precedes("3.0")):
        return result if dtype is None else resolve("keras.ops.cast")(result, dtype)
    call.note()
    return result.astype(dtype or "float32")


def get_file(call: Call) -> Any:
    given = inspect.signature(call.function).bind(*call.args, **call.kwargs).arguments
    untar, extract = given.pop("untar", False), given.pop("extract", False)
    if not (untar or extract) or not call.era().precedes("3.6"):
        return call.proceed()
    call.note()
    if untar:
        name = given.get("fname") or os.path.basename(given["origin"].partition("?")[0])
        given["fname"] = name if name.endswith(".tar.gz") else name + ".tar.gz"
    call.args, call.kwargs = (), dict(given)
    archive = call.proceed()
    result = archive[: -len(".tar.gz")] if untar else archive
    if not (untar and os.path.exists(result)):
        unpack = resolve("keras.src.utils.file_utils.extract_archive")
        unpack(archive, os.path.dirname(archive), "tar" if untar else given.get("archive_format", "auto"))
    return result


class _Default:
    """An attribute that the instance is given the first time it is missed."""

    def __init__(self, name: str, make: Callable[[Any], Any]) -> None:
        self.name = name
        self.make = make

    def __get__(self, tokenizer: Any, cls: Any = None) -> Any:
        return self if tokenizer is None else vars(tokenizer).setdefault(self.name, self.make(tokenizer))


analyzer = _Default("analyzer", lambda tokenizer: None)
oov_token = _Default("oov_token", lambda tokenizer: None)
index_word = _Default("index_word", lambda tokenizer: {index: word for word, index in tokenizer.word_index.items()})
