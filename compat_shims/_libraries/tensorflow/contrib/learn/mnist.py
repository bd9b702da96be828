"""The tutorials' MNIST reader, on files that are already here."""

import gzip
import os
from typing import Any, List, Optional, Tuple

import numpy as np
import tensorflow.compat.v1 as tf

from compat_shims._libraries.tensorflow.contrib.learn.csv_files import Datasets
from compat_shims.toolkit import saved_as

_SOURCE = "https://storage.googleapis.com/cvdf-datasets/mnist/"
_FILES = [f"{part}-{kind}-ubyte.gz" for part in ("train", "t10k") for kind in ("images-idx3", "labels-idx1")]
_FAKE_EXAMPLES = 10000


@saved_as("tf.contrib.learn.datasets.mnist.DataSet")
class DataSet:
    """Batches are drawn with NumPy's global generator, which is seeded here from TensorFlow's seed."""

    def __init__(
        self,
        images: Any,
        labels: Any,
        fake_data: bool = False,
        one_hot: bool = False,
        dtype: Any = tf.float32,
        reshape: bool = True,
        seed: Optional[int] = None,
    ) -> None:
        np.random.seed(tf.get_seed(seed)[seed is not None])
        dtype = tf.as_dtype(dtype).base_dtype
        if dtype not in (tf.uint8, tf.float32):
            raise TypeError(f"images are uint8 or float32, not {dtype.name}")
        if len(images) != len(labels):
            raise ValueError(f"there are {len(images)} images and {len(labels)} labels")
        if reshape and not fake_data:
            images = images.reshape(len(images), images.shape[1] * images.shape[2])
        if dtype == tf.float32 and not fake_data:
            images = images.astype("float32") * np.float32(1 / 255)
        # Programs set these private names to swap in data of their own.
        self._images, self._labels = images, labels
        self._num_examples = _FAKE_EXAMPLES if fake_data else len(images)
        self._epochs_completed = self._index_in_epoch = 0
        self.one_hot = one_hot

    images = property(lambda self: self._images)
    labels = property(lambda self: self._labels)
    num_examples = property(lambda self: self._num_examples)
    epochs_completed = property(lambda self: self._epochs_completed)

    def next_batch(self, batch_size: int, fake_data: bool = False, shuffle: bool = True) -> Tuple[Any, Any]:
        if fake_data:
            return [[1] * 784] * batch_size, [[1] + [0] * 9 if self.one_hot else 0] * batch_size
        if shuffle and self._epochs_completed == self._index_in_epoch == 0:
            self._shuffle()
        images, labels = self._take(batch_size)
        if len(images) == batch_size:
            return images, labels
        self._epochs_completed += 1
        self._index_in_epoch = 0
        if shuffle:
            self._shuffle()
        more_images, more_labels = self._take(batch_size - len(images))
        return np.concatenate([images, more_images]), np.concatenate([labels, more_labels])

    def _take(self, count: int) -> Tuple[Any, Any]:
        rows = slice(self._index_in_epoch, min(self._index_in_epoch + count, self._num_examples))
        self._index_in_epoch += count
        return self._images[rows], self._labels[rows]

    def _shuffle(self) -> None:
        order = np.random.permutation(self._num_examples)
        self._images, self._labels = self._images[order], self._labels[order]


def dense_to_one_hot(labels_dense: Any, num_classes: int) -> Any:
    return np.eye(num_classes)[np.ravel(labels_dense)]


def extract_images(f: Any) -> Any:
    return _read_idx(f, rank=3)[..., None]


def extract_labels(f: Any, one_hot: bool = False, num_classes: int = 10) -> Any:
    labels = _read_idx(f, rank=1)
    return dense_to_one_hot(labels, num_classes) if one_hot else labels


def read_data_sets(
    train_dir: str,
    fake_data: bool = False,
    one_hot: bool = False,
    dtype: Any = tf.float32,
    reshape: bool = True,
    validation_size: int = 5000,
    seed: Optional[int] = None,
    source_url: Optional[str] = _SOURCE,
) -> Datasets:
    if fake_data:
        return Datasets(*(DataSet([], [], True, one_hot, dtype, seed=seed) for _ in range(3)))
    images, labels, test_images, test_labels = _arrays(train_dir, source_url or _SOURCE)
    if not 0 <= validation_size <= len(images):
        raise ValueError(f"validation_size must be from 0 to {len(images)}, not {validation_size}")

    def part(images: Any, labels: Any) -> DataSet:
        labels = dense_to_one_hot(labels, 10) if one_hot else labels
        return DataSet(images[..., None], labels, dtype=dtype, reshape=reshape, seed=seed)

    held_out, rest = slice(validation_size), slice(validation_size, None)
    return Datasets(
        part(images[rest], labels[rest]), part(images[held_out], labels[held_out]), part(test_images, test_labels)
    )


def load_mnist(train_dir: str = "MNIST-data") -> Datasets:
    return read_data_sets(train_dir)


def load_dataset(name: str, size: str = "small", test_with_fake_data: bool = False) -> Datasets:
    """The last two arguments were only ever for DBpedia."""
    if name != "mnist":
        raise ValueError(f"compat_shims: only 'mnist' is supplied, not {name!r}. See sklearn.datasets for the others.")
    return load_mnist()


def _arrays(folder: str, source: str) -> List[Any]:
    paths = [os.path.join(folder, name) for name in _FILES]
    if all(map(os.path.exists, paths)):
        return [_read_idx(path, rank) for path, rank in zip(paths, (3, 1, 3, 1))]
    cached = os.path.join(os.environ.get("KERAS_HOME") or os.path.expanduser("~/.keras"), "datasets", "mnist.npz")
    # Another source, or a folder that holds only some of the files, may mean other data in the same format.
    if source == _SOURCE and os.path.exists(cached) and not any(map(os.path.exists, paths)):
        with np.load(cached) as arrays:
            return [arrays[name] for name in ("x_train", "y_train", "x_test", "y_test")]
    commands = "".join(f"\n  curl -L --create-dirs -o {path} {source}{name}" for path, name in zip(paths, _FILES))
    raise FileNotFoundError(
        f"compat_shims: {folder} lacks MNIST's files, and this reader never downloads. Fetch them once:{commands}"
    )


def _read_idx(file: Any, rank: int) -> Any:
    with gzip.open(file) as stream:
        content = stream.read()
    magic, *shape = np.frombuffer(content, ">u4", 1 + rank)
    if magic != 0x800 + rank:
        raise ValueError(f"{getattr(file, 'name', file)} is not an IDX file of bytes with {rank} dimensions")
    return np.frombuffer(content, "uint8", offset=4 * (1 + rank)).reshape(shape)
