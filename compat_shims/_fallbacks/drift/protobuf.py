"""Finishing a module from an old protoc, with the builder that newer generated code calls."""

import ast
import re
from typing import Any, Dict

_HAS_TAIL = re.compile(r"^(class |def |try:)", re.M)
_TAIL = (ast.ClassDef, ast.FunctionDef, ast.Try, ast.Import, ast.ImportFrom)
_DESCRIBES_ITSELF = re.compile(r"^DESCRIPTOR = _?descriptor\.FileDescriptor\(", re.M)


def finish(module: Any, error: Exception) -> bool:
    """The serialised file says all that the descriptors written out after it would have said."""
    names = vars(module)
    source = module.__loader__.get_source(module.__name__) or ""
    if not (_DESCRIBES_ITSELF.search(source) and _failed_in_protobuf_calls(names, error)):
        return False
    from google.protobuf import descriptor_pool
    from google.protobuf.internal import builder

    serialised = names["DESCRIPTOR"].serialized_pb if "DESCRIPTOR" in names else _serialised_file(source, names)
    names["DESCRIPTOR"] = descriptor_pool.Default().AddSerializedFile(serialised)
    builder.BuildMessageAndEnumDescriptors(names["DESCRIPTOR"], names)
    builder.BuildTopDescriptorsAndMessages(names["DESCRIPTOR"], module.__name__, names)
    if "service_reflection" in names:
        builder.BuildServices(names["DESCRIPTOR"], module.__name__, names)
    if _HAS_TAIL.search(source):
        _run_tail(source, names)
    return True


def _failed_in_protobuf_calls(names: Dict[str, Any], error: Exception) -> bool:
    """As opposed to an import above them, or a clash with a file that is already loaded."""
    if "DESCRIPTOR" in names:
        return isinstance(error, (TypeError, AttributeError))
    return isinstance(error, TypeError) and "keyword argument" in str(error)


def _serialised_file(source: str, names: Dict[str, Any]) -> bytes:
    keywords = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.keyword))
    value = next(node.value for node in keywords if node.arg == "serialized_pb")
    return eval(compile(ast.Expression(value), names["__file__"], "eval"), names)


def _run_tail(source: str, names: Dict[str, Any]) -> None:
    """Plug-ins such as gRPC's appended their classes to the same file."""
    tree = ast.parse(source)
    tree.body = [node for node in tree.body if isinstance(node, _TAIL)]
    exec(compile(tree, names["__file__"], "exec"), names)
