"""Data sets in local files."""

import csv
import os
from typing import Any, List, NamedTuple

import numpy as np

from compat_shims.toolkit import saved_as


@saved_as("tf.contrib.learn.datasets.base.Dataset")
class Dataset(NamedTuple):
    data: Any
    target: Any


@saved_as("tf.contrib.learn.datasets.base.Datasets")
class Datasets(NamedTuple):
    train: Any
    validation: Any
    test: Any


def load_csv_with_header(filename: str, target_dtype: Any, features_dtype: Any, target_column: int = -1) -> Dataset:
    """The first line starts with the numbers of rows and of features."""
    header, *rows = _rows(filename)
    found = _split(rows, target_dtype, features_dtype, target_column)
    if found.data.shape != (int(header[0]), int(header[1])):
        raise ValueError(f"{filename} announces {header[0]} rows of {header[1]} features, but has {found.data.shape}")
    return found


def load_csv_without_header(filename: str, target_dtype: Any, features_dtype: Any, target_column: int = -1) -> Dataset:
    return _split(_rows(filename), target_dtype, features_dtype, target_column)


def maybe_download(filename: str, work_directory: str, source_url: str) -> str:
    """The path of a file that is already there."""
    path = os.path.join(work_directory, filename)
    if not os.path.exists(path):
        raise FileNotFoundError(
            f"compat_shims never downloads, and {path} is missing. Fetch it once: "
            f"curl -L --create-dirs -o {path} {source_url}"
        )
    return path


def _rows(filename: str) -> List[List[str]]:
    with open(filename, newline="") as file:
        return list(filter(None, csv.reader(file)))


def _split(rows: List[List[str]], target_dtype: Any, features_dtype: Any, target_column: int) -> Dataset:
    target = np.array([row.pop(target_column) for row in rows], target_dtype)
    return Dataset(np.array(rows, features_dtype), target)
