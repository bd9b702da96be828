"""The image functions of scipy.misc. All of them stretch an array that is not uint8 over the range of a byte."""

from typing import Any, Optional

import numpy as np

from compat_shims.toolkit import require

__all__ = ["bytescale", "fromimage", "imfilter", "imread", "imresize", "imrotate", "imsave", "imshow", "toimage"]

Image = require("PIL.Image", "pillow")

_RESAMPLING = {"nearest": 0, "lanczos": 1, "bilinear": 2, "bicubic": 3, "cubic": 3}
_COLOUR_MODES = {3: ("RGB", "YCbCr"), 4: ("RGBA", "CMYK")}
_FILTERS = "blur contour detail edge_enhance edge_enhance_more emboss find_edges smooth smooth_more sharpen".split()


def bytescale(data: Any, cmin: Any = None, cmax: Any = None, high: float = 255, low: float = 0) -> Any:
    if data.dtype == np.uint8:
        return data
    if not 0 <= low <= high <= 255:
        raise ValueError(f"bytescale needs 0 <= low <= high <= 255, and got low={low}, high={high}")
    least, greatest = _bounds(data, cmin, cmax)
    if greatest < least:
        raise ValueError(f"cmax={greatest} is below cmin={least}")
    # As a Python float, the factor leaves float32 data in float32, and so rounds it as NumPy 1 did.
    factor = float(high - low) / float(greatest - least or 1)
    return (np.clip((data - least) * factor + low, low, high) + 0.5).astype(np.uint8)


def _bounds(data: Any, cmin: Any, cmax: Any) -> Any:
    return data.min() if cmin is None else cmin, data.max() if cmax is None else cmax


def fromimage(im: Any, flatten: bool = False, mode: Optional[str] = None) -> Any:
    if not isinstance(im, Image.Image):
        raise TypeError(f"fromimage needs a Pillow image, not {type(im).__name__}")
    if mode is None and im.mode == "P":
        mode = "RGBA" if "transparency" in im.info else "RGB"
    if mode not in (None, im.mode):
        im = im.convert(mode)
    if flatten or im.mode == "1":
        im = im.convert("F" if flatten else "L")
    return np.array(im)


def toimage(
    arr: Any,
    high: float = 255,
    low: float = 0,
    cmin: Any = None,
    cmax: Any = None,
    pal: Any = None,
    mode: Optional[str] = None,
    channel_axis: Optional[int] = None,
) -> Any:
    data = np.asarray(arr)
    if np.iscomplexobj(data) or data.ndim not in (2, 3):
        raise ValueError(f"an image is a real array of 2 or 3 axes, not {data.dtype} of shape {data.shape}")
    if data.ndim == 3:
        return _in_colour(bytescale(data, cmin, cmax, high, low), mode, channel_axis)
    if mode == "F":
        return _image(mode, data.astype(np.float32))
    if mode == "1":
        return _image("L", (data > high).astype(np.uint8) * 255).convert("1")
    if mode == "I":
        least, greatest = _bounds(data, cmin, cmax)
        return _image(mode, ((data * 1.0 - least) * (high - low) / (greatest - least) + low).astype(np.uint32))
    if mode not in (None, "L", "P"):
        raise ValueError(f"mode {mode!r} does not fit an array of shape {data.shape}")
    image = _image("L", bytescale(data, cmin, cmax, high, low))
    if pal is not None or mode == "P":
        image.putpalette(np.asarray(np.arange(256).repeat(3) if pal is None else pal, np.uint8).tobytes())
    return image


def _in_colour(data: Any, mode: Optional[str], axis: Optional[int]) -> Any:
    if axis is None:
        axis = next((data.shape.index(count) for count in _COLOUR_MODES if count in data.shape), 2)
    modes = _COLOUR_MODES.get(data.shape[axis])
    if modes is None or mode not in (None, *modes):
        raise ValueError(f"an array of shape {data.shape} lacks the channels of {mode or 'a colour image'}")
    return _image(mode or modes[0], np.moveaxis(data, axis, 2))


def _image(mode: str, data: Any) -> Any:
    return Image.frombytes(mode, (data.shape[1], data.shape[0]), data.tobytes())


def imread(name: Any, flatten: bool = False, mode: Optional[str] = None) -> Any:
    with Image.open(name) as image:
        return fromimage(image, flatten, mode)


def read_named_file(fname: Any, flatten: bool = False, mode: Optional[str] = None) -> Any:
    return imread(fname, flatten, mode)


def imsave(name: Any, arr: Any, format: Optional[str] = None) -> None:
    toimage(arr, channel_axis=2).save(name, format)


def imresize(arr: Any, size: Any, interp: str = "bilinear", mode: Optional[str] = None) -> Any:
    """An integer `size` is a percentage, a float is a factor, and anything else starts with the height and width."""
    image = toimage(arr, mode=mode)
    if isinstance(size, (int, np.signedinteger)):
        size = size / 100
    if isinstance(size, (float, np.floating)):
        size = int(image.height * float(size)), int(image.width * float(size))
    return fromimage(image.resize((size[1], size[0]), _RESAMPLING[interp]))


def imrotate(arr: Any, angle: float, interp: str = "bilinear") -> Any:
    return fromimage(toimage(arr).rotate(angle, _RESAMPLING[interp]))


def imfilter(arr: Any, ftype: str) -> Any:
    if ftype not in _FILTERS:
        raise ValueError(f"the filters are {', '.join(_FILTERS)}, not {ftype!r}")
    return fromimage(toimage(arr).filter(getattr(require("PIL.ImageFilter"), ftype.upper())))


def imshow(arr: Any) -> None:
    toimage(arr).show()
