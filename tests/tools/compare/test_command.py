"""The command line, with programs that need no library."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time

import pytest

from compat_shims._entry.old_environments import home_for
from tests.tools.compare.test_stored_form import FORMAT_1

REFERENCE = ["compare", "--reference", sys.executable]


@pytest.mark.parametrize(
    "text, words",
    [
        ("print('hello')", "recorded nothing"),
        ("raise SystemExit(0)", "recorded nothing"),
        ("raise SystemExit(3)", "exit status 3"),
        ("print('\\x1b[2J'); 1 / 0", "ZeroDivisionError"),
        ("import os; os.abort()", "killed by signal"),
    ],
)
def test_a_reference_that_gives_nothing_is_never_agreement(sandbox, text, words):
    sandbox.write("train.py", text)
    said = sandbox.command("compare", "--record", "run.npz", "train.py", status=2).stderr
    assert words in said and "\x1b" not in said and not (sandbox.folder / "run.npz").exists()


def test_a_program_that_never_ends_is_ended(sandbox):
    sandbox.write("train.py", "import time; time.sleep(600)")
    done = sandbox.command(*REFERENCE, "--timeout", "0.5", "--json", "train.py", status=2)
    assert "--timeout" in json.loads(done.stdout)["reason"]


@pytest.mark.skipif(sys.version_info < (3, 10), reason="this Python still has collections.Mapping")
def test_the_reference_runs_as_python_would_run_it_without_shims(sandbox):
    sandbox.write("code/sibling.py", "WORD = 'sibling'")
    sandbox.write("data.txt", "data")
    text = "import compat_shims, collections, sibling, sys\nprint(sibling.WORD, open('data.txt').read(), sys.argv)\n"
    sandbox.write("code/train.py", text + "collections.Mapping")
    said = sandbox.command(*REFERENCE, "code/train.py", "--steps", "a b", status=2).stderr
    assert "sibling data ['code/train.py', '--steps', 'a b']" in said and "no attribute 'Mapping'" in said


def test_a_run_here_that_gives_nothing_is_never_agreement(sandbox):
    sandbox.write("train.py", "pass")
    assert "nothing could be compared" in sandbox.command("compare", "--against", FORMAT_1, "train.py", status=2).stdout


@pytest.mark.parametrize(
    "options, words",
    [
        (["--record", "model.h5"], "would overwrite"),
        (["--record", "absent/run.npz"], "cannot write"),
        (["--against", "model.h5"], "cannot read the recording 'model.h5'"),
        (["--against", "run.npz", "--steps", "4"], "recorded with --steps 3"),
        (["--against", "run.npz", "--rtol", "nan"], "--rtol"),
        (["--reference", "."], "takes a Python interpreter"),
    ],
)
def test_misuse_is_named_and_loses_nothing(sandbox, options, words):
    sandbox.write("train.py", "pass")
    shutil.copy(FORMAT_1, sandbox.folder / "run.npz")
    model = sandbox.write("model.h5", "a week of training")
    assert words in sandbox.command("compare", *options, "train.py", status=2).stderr
    assert model.read_text() == "a week of training"


def test_ctrl_c_ends_the_run_and_leaves_nothing(sandbox, tmp_path):
    sandbox.write("train.py", "import os, time\nprint(os.getpid(), flush=True)\ntime.sleep(600)")
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    command = [sys.executable, "-m", "compat_shims", *REFERENCE, "train.py"]
    env = dict(sandbox.env, TMPDIR=str(scratch))
    process = subprocess.Popen(command, cwd=sandbox.folder, env=env, stderr=subprocess.PIPE, encoding="utf-8")
    printed = ""
    while not printed.endswith("\n") and process.poll() is None:
        time.sleep(0.05)
        printed = "".join(each.read_text() for each in scratch.glob("*/shared/output"))
    process.send_signal(signal.SIGINT)
    assert (process.communicate()[1], process.returncode) == ("compat-shims compare: interrupted\n", 130)
    assert not list(scratch.iterdir())
    with pytest.raises(ProcessLookupError):
        os.kill(int(printed), 0)


@pytest.mark.parametrize(
    "eras, package",
    [
        ({"keras": "keras<2.0"}, "keras==2.2.4"),
        ({"keras": "keras<2.3"}, "keras==2.2.4"),
        ({"keras": "keras<3.0", "tensorflow": "tensorflow<2.0"}, "keras==2.3.1"),
        ({"keras": "keras>=2.4,<3.0"}, "tensorflow==2.15.1"),
        ({"tensorflow": "tensorflow<2.0"}, "tensorflow==1.15.5"),
        ({"jax": "jax<0.6.0"}, "jax==0.4.13"),
    ],
)
def test_the_old_environment_fits_the_programs_age(eras, package):
    assert package in home_for(eras).packages
