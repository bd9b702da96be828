"""SciPy's wrappers around Pillow, with which programs of before 2019 read, resize and save their images."""

from compat_shims.shim import Copyable, Fallback, Namespace

_HERE = f"{__name__}.pilutil:"
_STRETCH = ", after stretching any array that is not uint8 from its own minimum and maximum to 0..255"
_FIXES = {
    "imread": "write np.array(PIL.Image.open(path))",
    "fromimage": "write np.array(image)",
    "bytescale": "scale the array with NumPy",
    "toimage": "use PIL.Image.fromarray" + _STRETCH,
    "imsave": "use PIL.Image.fromarray(array).save(path)" + _STRETCH,
    "imresize": "use PIL.Image.fromarray(array).resize((width, height), PIL.Image.BILINEAR)" + _STRETCH,
    "imrotate": "use PIL.Image.fromarray(array).rotate(angle, PIL.Image.BILINEAR)" + _STRETCH,
    "imfilter": "use PIL.Image.fromarray(array).filter" + _STRETCH,
    "imshow": "use matplotlib.pyplot.imshow",
}

SHIMS = [
    *(Fallback("scipy.misc." + name, _HERE + name, removed="1.3", fix=fix) for name, fix in _FIXES.items()),
    Fallback("scipy.ndimage.imread", _HERE + "read_named_file", removed="1.3", fix=_FIXES["imread"]),
    Namespace("scipy.misc.pilutil", _HERE, removed="1.3", fix="use Pillow"),
    Copyable(__name__),
]
