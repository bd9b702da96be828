# stack: today tf215
# reference: tf115
# fails: Descriptors cannot
"""A project's own module from an old protoc, imported after protobuf has chosen its implementation."""
from google.protobuf import text_format, timestamp_pb2
from google.protobuf.internal import api_implementation

from data import labels_pb2

item = text_format.Parse("[demo.colour]: 3", labels_pb2.Item())
copy = labels_pb2.LabelsStub.request.FromString(item.SerializeToString())
assert (copy.id, copy.Extensions[labels_pb2.colour], item.SerializeToString()) == (7, 3, b"\xa0\x06\x03")
assert timestamp_pb2.Timestamp(seconds=1).SerializeToString() == b"\x08\x01" and api_implementation.Type() != "python"
