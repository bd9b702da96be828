# stack: today
# reference: tf115
# fails: has no attribute
"""Pillow's removed constants and methods, with the values that they had."""
from PIL import Image, ImageDraw, ImageFont


def pillow():
    assert (Image.ANTIALIAS, Image.LINEAR, Image.CUBIC) == (1, 2, 3)
    font = getattr(ImageFont, "load_default_imagefont", ImageFont.load_default)()
    draw = ImageDraw.Draw(Image.new("L", (9, 9)))
    assert font.getsize("cat") == draw.textsize("cat", font) == (18, 11) and draw.textsize("a\ncat", font) == (18, 26)


pillow()
