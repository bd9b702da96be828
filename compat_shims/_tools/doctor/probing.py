"""Asking a child process what would really load, so that a crash or a hang is an answer too."""

import inspect
import json
import os
import signal
import subprocess
import sys
import tempfile
from importlib import import_module
from typing import Any, Dict

from compat_shims._tools.doctor import child

Probe = Dict[str, Any]


def probe(module: str, seconds: float, learner: str = "") -> Probe:
    source = (inspect.getsource(import_module(learner)) if learner else "") + inspect.getsource(child)
    # With -c the working folder comes first on the path, as a script's own folder does.
    environment = dict(os.environ, COMPAT_SHIMS="off")
    with tempfile.NamedTemporaryFile("r", delete=False) as answers:
        try:
            status = subprocess.run(
                [sys.executable, "-c", source, module, answers.name],
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                timeout=seconds,
            ).returncode
            found: Probe = {"error": _ending(status)} if status else {}
        except subprocess.TimeoutExpired:
            found = {"error": f"no answer within {seconds:g} seconds", "timed_out": True}
        for line in answers:
            found.update(json.loads(line))
    os.remove(answers.name)
    return found


def _ending(status: int) -> str:
    if status == -signal.SIGILL:
        return "Python crashed with SIGILL: this build needs CPU instructions, usually AVX, that this machine lacks"
    return f"Python crashed with {signal.Signals(-status).name}" if status < 0 else f"Python exited with {status}"
