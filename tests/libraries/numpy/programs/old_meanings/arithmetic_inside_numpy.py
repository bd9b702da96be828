# stack: today jax06 tf219 python315
# reference: tf215 tf210
# fails: float_
"""What NumPy's own Python code computes for old code has its old type, and for modern code today's."""
import operator

import numpy as np

half = np.float_(0.5)
floats, pixels = np.array([1.1, 2.3, 7.7], "f"), np.array([1, 2, 200], "u1")
masked, matrix = np.ma.array(floats, mask=[0, 0, 1]), np.matrix(floats)

# More than once, because Python rewrites a lookup that it has seen.
for _ in range(3):
    narrow = [
        *(masked + 1, half * masked, masked / 2.0, masked**2, masked.anom(), masked.clip(0, half)),
        *(np.ma.where(masked > 2, masked, 0.0), np.ma.maximum(masked, 2), np.ma.append(masked, 1.0)),
        *(matrix + half, half - matrix, matrix / half),
        *(np.kron(floats, 2.0), np.polyval([1.0, 2.0], floats), np.geomspace(floats, 10, 3)),
        *(floats.clip(0, half), np.clip(floats, half, None), np.linspace(floats, half, 2)),
        *(np.r_[floats, half], np.select([floats > 2], [floats], half), np.choose([0, 1, 0], [floats, half])),
        *(np.einsum("i,->i", floats, 2.0), np.multiply.outer(floats, 2.0), np.add(list(floats), half)),
        *(np.concatenate([floats, half], axis=None), operator.mul(floats, half), sum([floats, half])),
    ]
    assert [place for place, each in enumerate(narrow) if each.dtype != np.float32] == []
    wide = [matrix * 2, floats * 100000, np.clip(floats[0], 0, 1), np.ma.median(masked)]
    assert [place for place, each in enumerate(wide) if each.dtype != np.float64] == []

assert (np.ma.array(pixels) + 100).tolist() == [101, 102, 44]
assert (np.matrix(pixels) + 300).tolist() == [[301, 302, 500]]
assert np.kron(pixels, 2).tolist() == [2, 4, 144]
assert (pixels.clip(0, 300) * 2).tolist() == [2, 4, 400]
assert np.histogram(floats)[1].tolist() == np.linspace(float(floats[0]), float(floats[2]), 11).astype("f").tolist()

if np.__version__ >= "2":
    with open("current.py", "w") as file:
        file.write(
            "# compat-shims: numpy>=2\n"
            "import numpy as np\n"
            "def types(a, s):\n"
            "    found = np.ma.array(a) * s, np.kron(a, s), a.clip(0, s), np.r_[a, s], np.multiply.outer(a, s)\n"
            "    return {each.dtype.name for each in found}\n"
        )
    assert __import__("current").types(floats, half) == {"float64"}
