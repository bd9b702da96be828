"""Runs the tests that lie inside an installed package and were written to be started by absl."""

import importlib.util
from pathlib import Path

from absl import flags
from outcome import run_tests


def folder_of(package):
    return Path(importlib.util.find_spec(package).origin).parent


def run(package, patterns, *options):
    """The tests' names start at the package, so that they are the same on both stacks."""
    folder = folder_of(package)
    files = [str(path) for pattern in patterns.split() for path in sorted(folder.glob(pattern))]
    plugins = "-p", __name__, "-p", "no:cacheprovider"
    run_tests(*plugins, "--continue-on-collection-errors", "--rootdir", str(folder.parent), *options, *files)


def pytest_collection_finish():
    """absl would have parsed the flags before any test reads one."""
    flags.FLAGS(["tests"])
