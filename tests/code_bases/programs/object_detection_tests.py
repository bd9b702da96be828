# title: Object Detection API of May 2019
# package: tensorflow-object-detection-api==0.1.1
# home: tf115
# stack: today-extras
# runs: Its own tests, less those that need slim's `nets` or the COCO tools
# first try: Stopped

import shipped_tests

FOLDERS = "anchor_generators box_coders builders core data_decoders matchers predictors predictors/heads utils".split()

shipped_tests.run("object_detection", " ".join(folder + "/*_test.py" for folder in FOLDERS), "-k", "not model_builder")
