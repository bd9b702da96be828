# title: TRFL
# package: trfl==1.1.0
# needs: tensorflow-probability==0.8.0 decorator==4.4.2
# home needs: cloudpickle==1.2.2 dm-tree==0.1.8
# home: tf115
# stack: today
# runs: Its tests of values, action values, targets, clipping and indexing
# first try: Stopped

import shipped_tests

MODULES = "action_value clipping indexing periodic target_update value".split()

shipped_tests.run("trfl", " ".join(name + "_ops_test.py" for name in MODULES))
