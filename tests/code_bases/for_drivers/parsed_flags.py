"""A pytest plugin for tests that were written to be started by absl, which parses the flags first."""

from absl import flags


def pytest_collection_finish():
    flags.FLAGS(["tests"])
