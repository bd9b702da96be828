"""Writes the archives in this folder, on Keras 3 with TensorFlow.

    python write_files.py plain
    python -m compat_shims run write_files.py shimmed
    python -m compat_shims run write_files.py first_release     # with the package as of commit e442ab0
"""
import json
import os
import shutil
import sys
import tempfile

import numpy as np
from own_objects import STEPS, after_a_step, outputs

kind, here = sys.argv[1], os.path.dirname(os.path.abspath(__file__))
os.chdir(tempfile.mkdtemp())
expected = {}
if kind == "plain":
    import new_models

    for name, (build, x) in new_models.MODELS.items():
        model = build()
        outputs(model, x)
        for weight in model.trainable_weights:
            weight.assign(np.random.uniform(-1, 1, weight.shape))
        expected[name] = [(after_a_step if model.compiled else outputs)(model, x).tolist()]
        model.save(name + ".keras")
        model.save(name + ".h5")
        model.save_weights(name + ".weights.h5")
        with open(name + ".json", "w") as file:
            file.write(model.to_json())
        if model.compiled:
            model.save_weights("sharded.weights.json", max_shard_size=2e-7)
            expected[name].append(after_a_step(model, x).tolist())
    for name, build in new_models.REFUSED.items():
        new_models.functional(STEPS, build).save(name + ".keras")
else:
    import old_models

    for name, (build, x) in old_models.MODELS.items():
        model = build()
        expected[name] = [after_a_step(model, x).tolist()]
        old_models.save(model, name)
        expected[name].append(after_a_step(model, x).tolist())
        # No test runs the traced graph, which is most of the size.
        shutil.rmtree(os.path.join(name, "variables"))
        open(os.path.join(name, "saved_model.pb"), "w").close()
with open("expected.json", "w") as file:
    json.dump(expected, file)
shutil.make_archive(os.path.join(here, kind), "xztar")
