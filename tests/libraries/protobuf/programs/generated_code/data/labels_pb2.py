"""In the form that protoc 3.5 wrote, with a class appended as plug-ins did."""
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from google.protobuf import reflection as _reflection

_b = lambda x: x.encode("latin1")
DESCRIPTOR = _descriptor.FileDescriptor(
    name="labels.proto", package="demo", syntax="proto2",
    serialized_pb=_b(
        '\n\x0clabels.proto\x12\x04demo"\x1c\n\x04Item\x12\r\n\x02id\x18\x01 \x01(\x05:\x017'
        '*\x05\x08d\x10\xc8\x01:\x1a\n\x06colour\x12\n.demo.Item\x18d \x01(\x05'
    ))
colour = _descriptor.FieldDescriptor(
    name="colour", full_name="demo.colour", index=0, number=100, type=5, cpp_type=1, label=1,
    has_default_value=False, default_value=0, message_type=None, enum_type=None, containing_type=None,
    is_extension=True, extension_scope=None, options=None, file=DESCRIPTOR)
_ID = _descriptor.FieldDescriptor(
    name="id", full_name="demo.Item.id", index=0, number=1, type=5, cpp_type=1, label=1,
    has_default_value=True, default_value=7, message_type=None, enum_type=None, containing_type=None,
    is_extension=False, extension_scope=None, options=None, file=DESCRIPTOR)
_ITEM = _descriptor.Descriptor(
    name="Item", full_name="demo.Item", filename=None, file=DESCRIPTOR, containing_type=None, fields=[_ID],
    extensions=[], nested_types=[], enum_types=[], options=None, is_extendable=True, syntax="proto2",
    extension_ranges=[(100, 200)], oneofs=[])
DESCRIPTOR.message_types_by_name["Item"] = _ITEM
DESCRIPTOR.extensions_by_name["colour"] = colour
Item = _reflection.GeneratedProtocolMessageType("Item", (_message.Message,), dict(DESCRIPTOR=_ITEM))
Item.RegisterExtension(colour)


class LabelsStub(object):
    request = Item
