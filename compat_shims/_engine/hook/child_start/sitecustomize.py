"""Starts compat_shims in a child of a shimmed program, if the child is the same Python.

Any Python may run this, even Python 2, so it has no annotations. It first takes away every trace of itself.
"""

import os
import sys


def _start(parent):  # type: ignore[no-untyped-def]
    original = sys.path[:]
    sys.path.append(parent["home"])
    try:
        import compat_shims

        compat_shims.install(**parent["settings"])
    except Exception as error:
        sys.stderr.write("compat_shims: not active in this child process: %s\n" % error)
    finally:
        sys.path[:] = original


def _main():  # type: ignore[no-untyped-def]
    here = os.path.dirname(os.path.abspath(__file__))
    sys.path[:] = [folder for folder in sys.path if os.path.abspath(folder) != here]
    folders = [folder for folder in os.environ.pop("PYTHONPATH", "").split(os.pathsep) if folder != here]
    if folders:
        os.environ["PYTHONPATH"] = os.pathsep.join(folders)
    message = os.environ.pop("_COMPAT_SHIMS_PARENT", "")
    # Python 2 empties a module that nothing refers to.
    this = sys.modules.pop("sitecustomize")
    try:
        # The one that this file hides. Python takes its ImportError to mean that there is none.
        __import__("sitecustomize")
    finally:
        if this and message and sys.version_info >= (3, 6):
            from ast import literal_eval

            parent = literal_eval(message)
            if parent["python"] == (os.path.realpath(sys.prefix), sys.hexversion):
                _start(parent)  # type: ignore[no-untyped-call]


_main()  # type: ignore[no-untyped-call]
