# stack: today jax06 tf219 python315
# reference: tf215 tf115
# fails: float_
"""Scalars are promoted as they were for old code, while a modern module in the same program keeps NumPy 2's rules."""
import json
import pickle
import warnings

import numpy as np

warnings.simplefilter("ignore")
scale = np.float_(255)

image = np.full((2, 2), 200, np.uint8)
total = 0
for pixel in image.flat:
    total += pixel
assert total == sum(image.ravel()) == 800
pixel = image[0, 0]
assert (pixel - 255, 255 - pixel, pixel << 8, pixel**2, pixel * 0.5) == (-55, 55, 51200, 40000, 100)
assert np.int16(30000) * 2 == 60000
assert type(pixel + pixel) is np.uint8
assert json.dumps(np.float32(0.5) / 2) == "0.25"

weights = np.ones(3, np.float32)
assert (weights / np.sqrt(3)).dtype == (np.sqrt(2 / 3) * weights).dtype == np.float32
assert ((image * 256).dtype, (image + -201)[0, 0], (image / scale).dtype) == (np.uint16, -1, np.float64)
image += np.int64(1)
assert (image.dtype, image[0, 0]) == (np.uint8, 201)
assert np.maximum(weights, np.float64(2)).dtype == np.float32
assert np.where(image > 255, image, -1)[0, 0] == -1
assert np.maximum.reduce([1, 3, 2]) == pickle.loads(pickle.dumps(np.maximum))(3, 2) == 3
assert isinstance(np.add, np.ufunc) and not np.iterable(np.add) and not hasattr(np.add, "__iter__")
assert list(np.float32(2) + [1]) == list(np.bool_(True) + [2]) == [3]
assert str([np.float64(0.5), pixel, np.str_("cat"), np.True_]) == "[0.5, 200, 'cat', True]"

tenths = np.full(2, 0.1, np.float32)
assert tenths[0] != 0.1 and 0.1 < tenths[0] and not tenths[0] <= 0.1 and {tenths[0]: 1}[np.float32(0.1)]
assert (tenths == np.float64(0.1)).all() and (np.float64(0.1) >= tenths).all() and np.equal(tenths, np.float64(0.1))[0]
assert [each.dtype for each in (image // 300, image % 300, image**300, image & 300, image << 300)] == [np.int16] * 5
image &= np.int64(255)
assert type(np.percentile(tenths, 50)) is type(np.sinc(tenths[0])) is np.float64
assert np.quantile([tenths], 0.5, axis=0).dtype == np.linspace(tenths[0], 1, 3).dtype == np.float64
assert np.hypot(tenths, scale).dtype == np.clip(tenths, a_min=None, a_max=scale).dtype == np.float32
assert np.result_type(tenths, scale) == np.float32 and np.histogram2d(tenths, tenths)[1].dtype == np.float64
assert type(np.count_nonzero(image)) is int and np.full_like(image, -1)[0, 0] == 255

with warnings.catch_warnings(record=True) as caught:
    warnings.simplefilter("always")
    weights / 0
    np.divide(weights, 0)
assert [each.filename for each in caught] == [__file__] * 2
assert caught[0].lineno + 1 == caught[1].lineno

if np.__version__ >= "2":
    with open("current.py", "w") as file:
        file.write(
            "# compat-shims: numpy>=2\n"
            "import numpy as np\n"
            "assert type(np.uint8(200) + 1) is np.uint8\n"
            "assert (np.ones(1, 'f') / np.sqrt(3)).dtype == np.float64\n"
            "assert np.float32(0.1) == 0.1 and np.ones(1, 'f') / 10 != np.float64(0.1)\n"
            "assert type(np.percentile(np.ones(2, 'f'), 50)) is np.float32\n"
            "assert repr(np.float64(0.5)) == 'np.float64(0.5)'\n"
            "assert type(np.maximum) is np.ufunc and np.array is vars(np)['array']\n"
        )
    __import__("current")
