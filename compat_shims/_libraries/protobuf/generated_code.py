"""protobuf 4 refuses the code that protoc wrote before 3.19. The builder that newer code calls finishes it."""

import ast
import os
import re
from typing import TYPE_CHECKING, Any, Dict, Iterator

from compat_shims.shim import Rescue, Telltale

if TYPE_CHECKING:
    from compat_shims.checking import Subject

_IMPLEMENTATION = "PROTOCOL_BUFFERS_PYTHON_IMPLEMENTATION"
_HAS_TAIL = r"(?m)^(class |def |try:)"
_TAIL = (ast.ClassDef, ast.FunctionDef, ast.Try, ast.Import, ast.ImportFrom)
_DESCRIBES_ITSELF = r"(?m)^DESCRIPTOR = _?descriptor\.FileDescriptor\("


def _finish(module: Any, error: Exception) -> bool:
    """The serialised file says all that the descriptors written out after it would have said."""
    names = vars(module)
    source = module.__loader__.get_source(module.__name__) or ""
    if not (re.search(_DESCRIBES_ITSELF, source) and _failed_in_protobuf_calls(names, error)):
        return False
    from google.protobuf import descriptor_pool
    from google.protobuf.internal import builder

    serialised = names["DESCRIPTOR"].serialized_pb if "DESCRIPTOR" in names else _serialised_file(source, names)
    names["DESCRIPTOR"] = descriptor_pool.Default().AddSerializedFile(serialised)
    builder.BuildMessageAndEnumDescriptors(names["DESCRIPTOR"], names)
    builder.BuildTopDescriptorsAndMessages(names["DESCRIPTOR"], module.__name__, names)
    if "service_reflection" in names:
        builder.BuildServices(names["DESCRIPTOR"], module.__name__, names)
    if re.search(_HAS_TAIL, source):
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


def _direct_descriptors(subject: "Subject") -> Iterator[ast.AST]:
    """The pure-Python implementation still makes them."""
    if os.environ.get(_IMPLEMENTATION) != "python" and not subject.program_mentions([_IMPLEMENTATION]):
        yield from subject.calls_of("google.protobuf.descriptor.FileDescriptor")


SHIMS = [
    Rescue(
        "google.protobuf.generated_code",
        _finish,
        changed="4.21",
        reason=(
            "A _pb2 module from protoc before 3.19 creates its descriptors directly. They are read from the module's "
            "serialised file instead, so protobuf keeps its fast implementation and not the slower pure-Python one."
        ),
        fix='pip install "protobuf<3.21", or regenerate the module with protoc 3.19 or later',
        symptom="Descriptors cannot be created directly",
    ),
    Telltale(
        "google.protobuf.generated_code",
        _direct_descriptors,
        "A protoc before 3.19 wrote this module, and protobuf 4 and later refuse it.",
        mentioning=["serialized_pb"],
        versions=">=4.21",
    ),
]
