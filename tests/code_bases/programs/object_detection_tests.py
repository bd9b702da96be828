# title: Object Detection API of May 2019
# package: tensorflow-object-detection-api==0.1.1
# home: tf115
# stack: today-extras
# runs: Its tests of anchors, box coders, matchers, box lists, losses and shapes
# first try: Stopped

import shipped_tests

FOLDERS = "anchor_generators/*_test.py box_coders/*_test.py matchers/*_test.py"

shipped_tests.run("object_detection", FOLDERS + " core/box_list*_test.py core/losses_test.py utils/*shape*_test.py")
