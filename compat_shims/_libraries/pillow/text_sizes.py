"""Pillow 10 replaced the methods that give a text's size with ones that give its bounding box."""

from typing import Any, List, Tuple

from compat_shims.shim import Copyable, Fallback

Size = Tuple[int, int]


def getsize(
    font: Any, text: Any, direction: Any = None, features: Any = None, language: Any = None, stroke_width: int = 0
) -> Size:
    """The height runs from the top of the line, and the width from the leftmost ink."""
    from PIL import ImageFont

    if isinstance(font, ImageFont.FreeTypeFont):
        left, _, right, bottom = font.getbbox(text, "L", direction, features, language)
        return int(right - left) + 2 * stroke_width, int(bottom) + 2 * stroke_width
    return font.getbbox(text)[2:]


def getoffset(font: Any, text: Any) -> Size:
    return font.getbbox(text)[:2]


def getsize_multiline(
    font: Any,
    text: Any,
    direction: Any = None,
    spacing: int = 4,
    features: Any = None,
    language: Any = None,
    stroke_width: int = 0,
) -> Size:
    widths = [
        getsize(font, line, direction, features, language, stroke_width)[0] for line in text.split(_newline(text))
    ]
    line_height = getsize(font, "A", stroke_width=stroke_width)[1]
    return max(widths), len(widths) * (line_height + spacing) - spacing


def textsize(
    draw: Any,
    text: Any,
    font: Any = None,
    spacing: int = 4,
    direction: Any = None,
    features: Any = None,
    language: Any = None,
    stroke_width: int = 0,
) -> Size:
    font = font or draw.getfont()
    if _newline(text) in text:
        return getsize_multiline(font, text, direction, spacing, features, language, stroke_width)
    return getsize(font, text, direction, features, language, stroke_width)


def multiline_textsize(
    draw: Any,
    text: Any,
    font: Any = None,
    spacing: int = 4,
    direction: Any = None,
    features: Any = None,
    language: Any = None,
    stroke_width: int = 0,
) -> Size:
    return getsize_multiline(font or draw.getfont(), text, direction, spacing, features, language, stroke_width)


def _newline(text: Any) -> Any:
    return "\n" if isinstance(text, str) else b"\n"


# The old method, our function, and the method that replaces it.
_METHODS: List[Tuple[str, Any, str]] = [
    ("ImageDraw.ImageDraw.textsize", textsize, "textbbox"),
    ("ImageDraw.ImageDraw.multiline_textsize", multiline_textsize, "multiline_textbbox"),
    ("ImageFont.ImageFont.getsize", getsize, "getbbox"),
    ("ImageFont.TransposedFont.getsize", getsize, "getbbox"),
    ("ImageFont.FreeTypeFont.getsize", getsize, "getbbox"),
    ("ImageFont.FreeTypeFont.getsize_multiline", getsize_multiline, "ImageDraw.multiline_textbbox"),
    ("ImageFont.FreeTypeFont.getoffset", getoffset, "getbbox"),
]

SHIMS = [
    *(Fallback("PIL." + old, ours, removed="10.0", fix="measure the box from " + new) for old, ours, new in _METHODS),
    Copyable(__name__),
]
