"""Processes that a shimmed program starts."""

import json
import sys

import pytest

CHILD = """
import json, os, sys
state = sys.modules.get("compat_shims._engine.process.state")
print(json.dumps({"skip": state and state.session.settings.skip, "path": sys.path, "environment": dict(os.environ)}))
"""
PARENT = "import os, subprocess, sys\n{}\n{}"
ON = "import compat_shims; compat_shims.install(skip=['np.int'])"


def child_of(sandbox, start, first=ON):
    sandbox.write("child.py", f"#!{sys.executable}" + CHILD).chmod(0o755)
    sandbox.write("job.sh", f"{sys.executable} child.py")
    return json.loads(sandbox.run(PARENT.format(first, start)).stdout)


@pytest.mark.parametrize(
    "start",
    [
        "subprocess.check_call([sys.executable, 'child.py'])",
        "subprocess.check_call([sys.executable, 'child.py'], env={'LC_ALL': 'C'})",
        "subprocess.check_call([os.fsencode(sys.executable), b'child.py'], env=os.environb)",
        "subprocess.check_call(sys.executable + ' child.py', shell=True)",
        "subprocess.check_call(['sh', 'job.sh'])",
        "subprocess.check_call(['./child.py'])",
        "subprocess.check_call([sys.executable, '-c', 'import os; os.system(\"./child.py\")'])",
        "os.system(sys.executable + ' child.py')",
        "print(os.popen('./child.py').read())",
        "os.execv(sys.executable, [sys.executable, 'child.py'])",
        "os.spawnve(os.P_WAIT, sys.executable, [sys.executable, 'child.py'], os.environ)",
    ],
)
def test_the_same_python_gets_the_shims_and_nothing_else_changes(sandbox, start):
    assert child_of(sandbox, start) == {**child_of(sandbox, start, first=""), "skip": ["numpy.int"]}


def test_another_python_is_unaffected(sandbox):
    sandbox.call("-m", "venv", "--without-pip", "other")
    start = "subprocess.check_call(['other/bin/python', 'child.py'])"
    assert child_of(sandbox, start) == child_of(sandbox, start, first="")


def test_other_programs_and_the_parent_keep_their_environment(sandbox):
    start = "os.system(sys.executable + ' -c pass'); subprocess.call(['env']); os.system('env'); print(os.environ)"
    assert sandbox.run(PARENT.format(ON, start)).stdout == sandbox.run(PARENT.format("", start)).stdout


@pytest.mark.parametrize("first", [ON + "; compat_shims.uninstall()", ON + "; os.environ['COMPAT_SHIMS'] = 'off'"])
def test_it_can_be_switched_off(sandbox, first):
    assert child_of(sandbox, "subprocess.check_call([sys.executable, 'child.py'])", first)["skip"] is None


def test_the_childs_own_sitecustomize_still_runs(sandbox):
    sandbox.install("sitecustomize.py", "import os\nos.environ['DEPTH'] = os.environ.get('DEPTH', '') + '+'")
    child = child_of(sandbox, "subprocess.check_call([sys.executable, 'child.py'])")
    assert child["environment"]["DEPTH"] == "++" and child["skip"]


def test_the_launchers_can_still_be_pickled_and_give_their_own_errors(sandbox):
    sandbox.run(f"""
        import os, pickle, subprocess, pytest
        {ON}
        assert pickle.loads(pickle.dumps(os.system)) is os.system
        with pytest.raises(TypeError, match="expected str, bytes or os.PathLike"):
            subprocess.Popen([1])
        with pytest.raises(FileNotFoundError):
            subprocess.Popen(["no-such-python"])
    """)
