"""Runs `main.py` of each folder given, in a fork of one process that has imported TensorFlow, which saves much time.

Each folder gets `output.txt` and `status.txt`. This file must not name the library that is bundled with TensorFlow.
"""

import os
import runpy
import sys
import traceback

import compat_shims  # isort: skip  # noqa: F401
import tensorflow  # noqa: F401


def run(folder):
    os.chdir(folder)
    sys.path.insert(0, folder)
    sys.argv = ["main.py"]
    output = os.open("output.txt", os.O_WRONLY | os.O_CREAT)
    os.dup2(output, 1)
    os.dup2(output, 2)
    try:
        runpy.run_path(os.path.join(folder, "main.py"), run_name="__main__")
    except BaseException:
        traceback.print_exc()
        return 1
    return 0


for each in sys.argv[1:]:
    child = os.fork()
    if not child:
        status = run(each)
        sys.stdout.flush()
        sys.stderr.flush()
        os._exit(status)
    with open(os.path.join(each, "status.txt"), "w") as file:
        file.write(str(os.waitpid(child, 0)[1]))
