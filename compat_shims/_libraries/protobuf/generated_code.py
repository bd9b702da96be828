"""protobuf 4 refuses the code that protoc wrote before 3.19."""

from compat_shims.shim import Rescue

SHIMS = [
    Rescue(
        "google.protobuf.generated_code",
        ".drift.protobuf:finish",
        changed="4.21",
        reason=(
            "A _pb2 module from protoc before 3.19 creates its descriptors directly. They are read from the module's "
            "serialised file instead, so protobuf keeps its fast implementation and not the slower pure-Python one."
        ),
        fix='pip install "protobuf<3.21", or regenerate the module with protoc 3.19 or later',
        symptom="Descriptors cannot be created directly",
    )
]
