"""Pillow's removed functions and methods."""

from typing import Any, Tuple

from PIL import Image, ImageFont

Size = Tuple[int, int]


def is_image(t: Any) -> bool:
    return isinstance(t, Image.Image)


def getsize(
    font: Any, text: Any, direction: Any = None, features: Any = None, language: Any = None, stroke_width: int = 0
) -> Size:
    """The height runs from the top of the line, and the width from the leftmost ink."""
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
