# title: Object Detection API of May 2019
# package: tensorflow-object-detection-api==0.1.1
# home: tf115
# stack: today-extras
# runs: Its own tests, less those that need slim's `nets` or the COCO tools
# first try: Stopped

import importlib.util
from pathlib import Path

from outcome import run_tests

FOLDERS = "anchor_generators box_coders builders core data_decoders matchers predictors predictors/heads utils".split()

package = Path(importlib.util.find_spec("object_detection").origin).parent
modules = sorted(path for folder in FOLDERS for path in (package / folder).glob("*_test.py"))
modules = [str(path) for path in modules if path.name != "model_builder_test.py"]
options = "-p parsed_flags -p no:cacheprovider --continue-on-collection-errors".split()
run_tests(*options, "--rootdir", str(package.parent), *modules)
