"""Pillow 10 replaced the methods that give a text's size with ones that give its bounding box."""

from compat_shims.shim import Fallback

# The old method, our function, and the method that replaces it.
_METHODS = [
    ("ImageDraw.ImageDraw.textsize", "textsize", "textbbox"),
    ("ImageDraw.ImageDraw.multiline_textsize", "multiline_textsize", "multiline_textbbox"),
    ("ImageFont.ImageFont.getsize", "getsize", "getbbox"),
    ("ImageFont.TransposedFont.getsize", "getsize", "getbbox"),
    ("ImageFont.FreeTypeFont.getsize", "getsize", "getbbox"),
    ("ImageFont.FreeTypeFont.getsize_multiline", "getsize_multiline", "ImageDraw.multiline_textbbox"),
    ("ImageFont.FreeTypeFont.getoffset", "getoffset", "getbbox"),
]

SHIMS = [
    Fallback("PIL." + old, ".removed_names.pillow:" + ours, removed="10.0", fix="measure the box from " + new)
    for old, ours, new in _METHODS
]
