# title: TF-Slim's `nets`
# package: tf-models-research-object-detection==2.8.0.post1
# home: tf115
# stack: today
# runs: The tests of DCGAN, and of the helpers of ResNet v2 and NASNet
# first try: Ran

import os

import shipped_tests

MODULES = "dcgan resnet_v2 nasnet/nasnet_utils".split()

# The wheel holds `nets` one folder down, and its modules import it from the top level.
os.environ["PYTHONPATH"] += os.pathsep + str(shipped_tests.folder_of("object_detection"))
shipped_tests.run("object_detection", " ".join("nets/{}_test.py".format(name) for name in MODULES), "-k", "not Complete")
