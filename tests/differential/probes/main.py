"""Runs the cases of one home, there or on another stack: `main.py REQUEST.json ANSWER.json`.

The runner writes `home.py` beside this file, with the one import that says which Keras is meant.
"""

import json
import random
import re
import sys
import time
import warnings

import callback_cases
import function_cases
import layer_cases
import loss_cases
import metric_cases
import numpy as np
import optimizer_cases
import public_names
import tensorflow as tf
from home import keras

FAMILIES = {
    "layers": layer_cases.cases,
    "losses": loss_cases.cases,
    "metrics": metric_cases.cases,
    "optimizers": optimizer_cases.cases,
    "callbacks": callback_cases.cases,
    "initializers": function_cases.initializers,
    "activations": function_cases.activations,
    "regularizers": function_cases.regularizers,
    "constraints": function_cases.constraints,
}


def start_afresh():
    random.seed(0)
    np.random.seed(0)
    if not tf.executing_eagerly():
        keras.backend.clear_session()
        # Optimizing a graph that runs once takes longer than running it.
        config = tf.compat.v1.ConfigProto(inter_op_parallelism_threads=1)
        config.graph_options.rewrite_options.disable_meta_optimizer = True
        keras.backend.set_session(tf.compat.v1.Session(config=config))


def failure(error):
    return {"error": re.sub(r"\x1b\[\d+m|\s+", " ", f"{type(error).__name__}: {error}")[:400]}


def facts_of(case):
    """A case yields each fact's name and a function that measures it, so that one failure leaves the other facts."""
    facts = {}
    start_afresh()
    try:
        for fact, measure in case():
            try:
                facts[fact] = measure()
            except Exception as error:
                facts[fact] = failure(error)
    except Exception as error:
        facts["made"] = failure(error)
    return facts


def main(request_file, answer_file):
    with open(request_file) as file:
        request = json.load(file)
    warnings.simplefilter("ignore")
    if not tf.executing_eagerly():
        # Keras 2.2's own variables can be overwritten while a gradient still reads them.
        tf.compat.v1.enable_resource_variables()
    names = request["names"] or public_names.listed(FAMILIES, request["has_submodules"])
    answer = {"names": names, "cases": {}, "seconds": {}}
    for name in names:
        thing = public_names.Public(name, names)
        if tf.executing_eagerly():
            tf.config.run_functions_eagerly(not re.search(request["traced"], name))
        for variant, case in FAMILIES[thing.family](thing):
            key, start = f"{name}/{variant}", time.process_time()
            if re.search(request["filter"], key) and (request["cases"] is None or key in request["cases"]):
                answer["cases"][key] = facts_of(case)
                answer["seconds"][key] = time.process_time() - start
    answer["engine"] = "keras 3" if hasattr(keras, "ops") else "keras 2"
    with open(answer_file, "w") as file:
        json.dump(answer, file)


if __name__ == "__main__":
    main(*sys.argv[1:])
