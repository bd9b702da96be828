"""Methods and arguments that tf.data.Dataset gained after TensorFlow 1.13."""

from typing import Iterator

from compat_shims.shim import Adapt, Fallback, Patch, Shim

_METHODS = {
    "enumerate": "1.14",
    "unbatch": "1.15",
    "as_numpy_iterator": "2.1",
    "cardinality": "2.3",
    "bucket_by_sequence_length": "2.6",
    "get_single_element": "2.6",
    "group_by_window": "2.6",
    "scan": "2.6",
    "take_while": "2.6",
    "unique": "2.6",
    "choose_from_datasets": "2.7",
    "sample_from_datasets": "2.7",
    "ignore_errors": "2.11",
}
# The method, the release that added the keywords, and the keywords.
_KEYWORDS = [
    ("map", "2.2", ("deterministic",)),
    ("interleave", "2.2", ("deterministic",)),
    ("from_generator", "2.4", ("output_signature",)),
    ("batch", "2.5", ("num_parallel_calls", "deterministic")),
]


def _entries(cls: str, versions: str, dates_code: bool) -> Iterator[Shim]:
    for name, added in _METHODS.items():
        use = f"{__name__}.dataset_methods:" + name.replace("enumerate", "numbered")
        yield Fallback(f"{cls}.{name}", use, added=added, only_on=versions + "<" + added, dates_code=dates_code)
    for name, added, keywords in _KEYWORDS:
        yield Adapt(
            f"{cls}.{name}",
            f"{__name__}.dataset_keywords:" + ("with_signature" if name == "from_generator" else "in_order"),
            versions=versions + "<" + added,
            reason=f"TensorFlow {added} added {' and '.join(keywords)}.",
            fix=f'pip install "tensorflow>={added}"',
            keywords=keywords,
            symptom=f"unexpected keyword argument '{keywords[0]}'",
        )


SHIMS = [
    *_entries("tf.data.Dataset", "", True),
    # In TensorFlow 1 the public class is a subclass of the one that TensorFlow 2 code gets.
    *_entries("tf.python.data.ops.dataset_ops.DatasetV2", "<2,", False),
    Patch(
        "tf.data.Dataset.__len__",
        f"{__name__}.dataset_keywords:give_length",
        per_file=True,
        versions=">=1.14,<2.3",
        reason="TensorFlow 2.3 gave datasets a length.",
        fix='pip install "tensorflow>=2.3"',
        symptom="Dataset' has no len()",
    ),
]
