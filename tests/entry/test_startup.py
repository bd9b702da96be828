import os
import sys

from tests.support import stacks

IS_ON = "import sys; print('compat_shims' in sys.modules)"


def test_sitecustomize_activates_and_chains(sandbox):
    sandbox.install("sitecustomize.py", "print('the hidden one ran')")
    path = os.pathsep.join([str(stacks.ROOT / "sitecustomize_example"), sandbox.env["PYTHONPATH"]])
    assert sandbox.call("-c", IS_ON, PYTHONPATH=path).stdout == "the hidden one ran\nTrue\n"


def test_enable_and_disable_never_break_pythons_start(sandbox):
    stacks.call(sys.executable, "-m", "venv", "--without-pip", sandbox.folder / "venv")
    sandbox.python = sandbox.folder / "venv" / "bin" / "python"
    sandbox.command("enable")
    assert sandbox.call("-c", IS_ON).stdout == "True\n"

    uninstalled = sandbox.call("-c", IS_ON, PYTHONPATH="")
    assert (uninstalled.stdout, uninstalled.stderr) == ("False\n", "")
    assert "did not start" in sandbox.call("-c", IS_ON, COMPAT_SHIMS="strcit").stderr

    sandbox.command("disable")
    assert sandbox.call("-c", IS_ON).stdout == "False\n"
    assert "not enabled" in sandbox.command("disable").stdout
