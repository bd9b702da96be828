"""Compare the public names and signatures of each release of TensorFlow and Keras, and write two tables.

    python scripts/release_history.py FOLDER

FOLDER is as for newer_names.py, with the first release of each minor of Keras 3, whose patches add names.
One table has the keywords that functions gained, and is described in
compat_shims/_libraries/tensorflow/backport/later_arguments/table.py. The other has the releases that have each name,
for tests/libraries/tensorflow/test_release_history.py.
"""

import re
import sys
from itertools import groupby
from pathlib import Path
from typing import Dict, Iterator, List, Set, Tuple

from released_apis import MODULE, Release, keras_releases, tensorflow_releases
from released_signatures import ANY_KEYWORD, Parameters, signatures

ROOT = Path(__file__).resolve().parents[1]
KEYWORDS = ROOT / "compat_shims/_libraries/tensorflow/backport/later_arguments/keywords.txt"
HISTORY = ROOT / "tests/libraries/tensorflow/release_history.txt"
WITH_METHODS = ("data.Dataset", "keras.Model", "train.Checkpoint", "train.CheckpointManager")
OF_KERAS = ("keras.", "losses.", "metrics.", "optimizers.", "initializers.")
# Programs do not call these, or could not run for want of a keyword alone.
SKIPPED = re.compile(
    r"^(compat|tpu|lite|dtensor|mlir|xla)\.|experimental|RNNCell|^RaggedTensor$|^keras\.(distribution|quantizers|legacy|estimator|dtype_pol)"
    r"|^keras\.Model\.(add_|compute_|stateless_|quantize)"
)
# A layer refuses any other keyword that it does not name, and these are handed to a base that does not take them.
ONLY_BY_KWARGS = {"activity_regularizer", "autocast", "weights", "pool_dimensions", "pool_mode", "rank", "rate"}
ONLY_BY_KWARGS |= {"zero_output_for_mask", "force_generator", "rng_type", "name", "dtype", "trainable"}
OPTIONS_OF_OPTIMIZERS = ("weight_decay", "use_ema", "loss_scale_factor", "gradient_accumulation_steps")

Signatures = Dict[str, Parameters]


def read(release: Release, of_keras: bool) -> Signatures:
    names = (name for name in release.api if name.startswith("keras." if of_keras else "") and not SKIPPED.search(name))
    names = (name for name in names if release.api[name] != MODULE and (of_keras or not name.startswith(OF_KERAS)))
    found = ((name, signatures(release, release.api[name], name in WITH_METHODS)) for name in names)
    return {name + end: each for name, ends in found for end, each in ends.items() if not SKIPPED.search(name + end)}


def was_refused(name: str, keyword: str, earlier: Parameters) -> bool:
    # Keras 2's layers all took this one without naming it.
    if keyword == "weights" and name.startswith("keras.layers."):
        return False
    if ANY_KEYWORD not in earlier:
        return True
    if name.startswith("keras.layers."):
        return keyword not in ONLY_BY_KWARGS and name != "keras.layers.Input"
    return keyword in OPTIONS_OF_OPTIMIZERS if name.startswith("keras.optimizers.") else keyword == "jit_compile"


def former_name(keyword: str, earlier: Parameters, later: Parameters) -> str:
    """A parameter that took the place of one that is gone, and kept its default."""
    other = dict(enumerate(earlier)).get(list(later).index(keyword), keyword)
    return other if ANY_KEYWORD not in earlier and other not in later and earlier[other] == later[keyword] else ""


def later_keywords(releases: List[Tuple[str, Signatures]]) -> Iterator[str]:
    """Those that are still there in the last release that has the function."""
    last = {name: parameters for _, found in releases for name, parameters in found.items()}
    seen: Set[Tuple[str, str]] = set()
    for (_, before), (version, found) in zip([("", {}), *releases], releases):
        for name, parameters in found.items():
            for keyword, default in parameters.items():
                is_new = name in before and (name, keyword) not in seen and keyword in last[name]
                seen.add((name, keyword))
                if is_new and keyword[0] not in "_*" and was_refused(name, keyword, before[name]):
                    former = former_name(keyword, before[name], parameters)
                    yield "\t".join([name, keyword, version, default, former]).rstrip() + "\n"


def history(library: str, releases: List[Tuple[str, Set[str]]]) -> Iterator[str]:
    """A line of all versions, and then one for each run of releases in each module: its ends and its names."""
    yield f"{library} {' '.join(version for version, _ in releases)}\n"
    runs: Dict[Tuple[str, str], List[str]] = {}
    for name in sorted(set().union(*(names for _, names in releases))):
        groups = groupby(releases, lambda release, name=name: name in release[1])
        present = [[version for version, _ in run] for is_there, run in groups if is_there]
        module, _, attribute = f"{library}.{name}".rpartition(".")
        runs.setdefault((module, ",".join(f"{run[0]}-{run[-1]}" for run in present)), []).append(attribute)
    yield from (f" {module} {spans} {' '.join(names)}\n" for (module, spans), names in sorted(runs.items()))


def main(folder: Path) -> None:
    keras_3 = keras_releases(folder)
    tensorflow = tensorflow_releases(folder, keras_3[-1])
    for release in keras_3:
        release.root = folder / f"keras-{release.version}"
    versions = [release.version for release in tensorflow]
    second = tensorflow[versions.index("2.0") :]
    keras = tensorflow[versions.index("2.0") : versions.index("2.16")] + keras_3
    rows = [*later_keywords([(each.version, read(each, False)) for each in second])]
    rows += later_keywords([(each.version, read(each, True)) for each in keras])
    KEYWORDS.write_text("".join(sorted(rows)))

    def plain(release: Release) -> Set[str]:
        return {name for name in release.api if not name.startswith(("compat.", *OF_KERAS))}

    def of_keras(release: Release) -> Set[str]:
        return {name[len("keras.") :] for name in release.api if name.startswith("keras.")}

    lines = [*history("tensorflow", [(each.version, plain(each)) for each in tensorflow])]
    lines += history("keras", [(each.version, of_keras(each)) for each in keras])
    HISTORY.write_text("".join(lines))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
