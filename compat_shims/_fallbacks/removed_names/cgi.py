"""The one function of `cgi` that programs other than web servers still had a use for."""

from email.message import Message
from email.utils import collapse_rfc2231_value
from typing import Dict, Tuple

__all__ = ["parse_header"]


def parse_header(line: str) -> Tuple[str, Dict[str, str]]:
    message = Message()
    message["content-type"] = line
    parameters = (message.get_params() or [])[1:]
    return line.partition(";")[0].strip(), {name: collapse_rfc2231_value(value) for name, value in parameters if name}
