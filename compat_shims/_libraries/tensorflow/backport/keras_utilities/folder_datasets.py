"""Datasets from a folder that has a subfolder for each class."""

import os
from typing import Any, Callable, List, Optional, Sequence, Tuple

import numpy as np
import tensorflow as tf

from compat_shims._libraries.tensorflow.backport.keras_layers.image_layers import resize

_IMAGES = (".bmp", ".gif", ".jpeg", ".jpg", ".png")
_CHANNELS = {"grayscale": 1, "rgb": 3, "rgba": 4}


def image_dataset_from_directory(
    directory: Any,
    labels: Any = "inferred",
    label_mode: Optional[str] = "int",
    class_names: Optional[Sequence[str]] = None,
    color_mode: str = "rgb",
    batch_size: Optional[int] = 32,
    image_size: Tuple[int, int] = (256, 256),
    shuffle: bool = True,
    seed: Optional[int] = None,
    validation_split: Optional[float] = None,
    subset: Optional[str] = None,
    interpolation: str = "bilinear",
    follow_links: bool = False,
    crop_to_aspect_ratio: bool = False,
    verbose: bool = True,
) -> Any:
    if color_mode not in _CHANNELS:
        raise ValueError(f"color_mode is one of {', '.join(_CHANNELS)}, not {color_mode!r}")

    def read(path: Any) -> Any:
        image = tf.image.decode_image(tf.io.read_file(path), _CHANNELS[color_mode])
        # Of an animation, the first frame.
        image = tf.reshape(image, tf.concat([[-1], tf.shape(image)[-3:]], 0))[0]
        image.set_shape([None, None, _CHANNELS[color_mode]])
        return resize(image, image_size, interpolation, crop_to_aspect_ratio)

    files = _Files(directory, _IMAGES, labels, label_mode, class_names, follow_links, verbose)
    return files.datasets(read, batch_size, shuffle, seed, validation_split, subset)


def text_dataset_from_directory(
    directory: Any,
    labels: Any = "inferred",
    label_mode: Optional[str] = "int",
    class_names: Optional[Sequence[str]] = None,
    batch_size: Optional[int] = 32,
    max_length: Optional[int] = None,
    shuffle: bool = True,
    seed: Optional[int] = None,
    validation_split: Optional[float] = None,
    subset: Optional[str] = None,
    follow_links: bool = False,
    verbose: bool = True,
) -> Any:
    def read(path: Any) -> Any:
        text = tf.io.read_file(path)
        return text if max_length is None else tf.strings.substr(text, 0, max_length)

    files = _Files(directory, (".txt",), labels, label_mode, class_names, follow_links, verbose)
    return files.datasets(read, batch_size, shuffle, seed, validation_split, subset)


class _Files:
    def __init__(
        self,
        directory: Any,
        endings: Tuple[str, ...],
        labels: Any,
        label_mode: Optional[str],
        class_names: Optional[Sequence[str]],
        follow_links: bool,
        verbose: bool,
    ) -> None:
        if label_mode not in ("int", "categorical", "binary", None):
            raise ValueError(f"label_mode is int, categorical, binary or None, not {label_mode!r}")
        if isinstance(labels, str) and labels != "inferred":
            raise ValueError(f"labels is 'inferred', a list or None, not {labels!r}")
        directory = os.fspath(directory)
        self.label_mode = None if labels is None else label_mode
        if isinstance(labels, str) and label_mode is not None:
            self.class_names = _classes(directory, class_names)
            groups = {name: _walk(os.path.join(directory, name), endings, follow_links) for name in self.class_names}
            self.paths = [path for name in sorted(groups) for path in groups[name]]
            self.labels = [self.class_names.index(name) for name in sorted(groups) for _ in groups[name]]
        else:
            self.paths = _walk(directory, endings, follow_links)
            self.labels = list(labels) if self.label_mode else [0] * len(self.paths)
            self.class_names = [str(label) for label in sorted(set(self.labels))]
        if len(self.labels) != len(self.paths):
            raise ValueError(f"got {len(self.labels)} labels for {len(self.paths)} files")
        if self.label_mode == "binary" and len(self.class_names) != 2:
            raise ValueError(f"binary labels need exactly 2 classes, not {self.class_names}")
        if verbose:
            print(f"The folder holds {len(self.class_names)} classes, with {len(self.paths)} files in all.")

    def datasets(
        self,
        read: Callable[[Any], Any],
        batch_size: Optional[int],
        shuffle: bool,
        seed: Optional[int],
        split: Optional[float],
        subset: Optional[str],
    ) -> Any:
        _check_split(split, subset, shuffle, seed)
        seed = np.random.randint(10**6) if seed is None else seed
        order = np.random.RandomState(seed).permutation(len(self.paths)) if shuffle else np.arange(len(self.paths))
        cut = len(order) - int((split or 0) * len(order))

        def part(indices: Any, shuffled: bool) -> Any:
            dataset = self._elements(indices, read)
            if shuffled:
                dataset = dataset.shuffle(8 * (batch_size or 128), seed=seed)
            dataset = dataset.batch(batch_size) if batch_size else dataset
            dataset.class_names = self.class_names
            dataset.file_paths = [self.paths[index] for index in indices]
            return dataset

        if subset == "both":
            return [part(order[:cut], shuffle), part(order[cut:], False)]
        return part(order[cut:] if subset == "validation" else order[:cut], shuffle)

    def _elements(self, indices: Any, read: Callable[[Any], Any]) -> Any:
        if not len(indices):
            raise ValueError("found no files of a known format for this dataset")
        contents = tf.data.Dataset.from_tensor_slices([self.paths[index] for index in indices]).map(read)
        if self.label_mode is None:
            return contents
        labels = np.array(self.labels, np.int32)[indices]
        if self.label_mode == "binary":
            labels = labels[:, None].astype(np.float32)
        dataset = tf.data.Dataset.from_tensor_slices(labels)
        if self.label_mode == "categorical":
            dataset = dataset.map(lambda label: tf.one_hot(label, len(self.class_names)))
        return tf.data.Dataset.zip((contents, dataset))


def _classes(directory: str, wanted: Optional[Sequence[str]]) -> List[str]:
    found = sorted(name for name in os.listdir(directory) if os.path.isdir(os.path.join(directory, name)))
    found = [name for name in found if not name.startswith(".")]
    if wanted is not None and not set(wanted) <= set(found):
        raise ValueError(f"class_names {list(wanted)} are not among the subfolders {found}")
    return found if wanted is None else list(wanted)


def _walk(folder: str, endings: Tuple[str, ...], follow_links: bool) -> List[str]:
    folders = sorted(os.walk(folder, followlinks=follow_links))
    paths = [os.path.join(root, name) for root, _, names in folders for name in sorted(names)]
    return [path for path in paths if path.lower().endswith(endings)]


def _check_split(split: Optional[float], subset: Optional[str], shuffle: bool, seed: Optional[int]) -> None:
    if bool(split) != bool(subset) or subset not in (None, "training", "validation", "both"):
        raise ValueError("validation_split goes with subset='training', 'validation' or 'both'")
    if split and not 0 < split < 1:
        raise ValueError(f"validation_split lies between 0 and 1, not at {split}")
    if split and shuffle and seed is None:
        raise ValueError("a shuffled split needs a seed, or the two subsets would overlap")
