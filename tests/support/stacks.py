"""Real stacks of libraries, built on first use from the recipes in tests/stacks.

`python -m tests.support.stacks NAME...` builds stacks and prints their interpreters.
"""

import configparser
import fcntl
import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
RECIPES = ROOT / "tests" / "stacks"
HOME = Path(os.environ.get("TEST_STACKS_DIR", ROOT / ".stacks"))
OUR_DEPENDENCIES = [
    "wrapt",
    "packaging",
    "asttokens",
    "importlib-metadata; python_version<'3.8'",
    "tomli; python_version<'3.11'",
    # For the tests alone. Before 3.12, measuring would slow a large library too much.
    "coverage>=7.13; python_version>='3.12'",
]
# The last pip that runs on Python 3.6.
OLD_PIP = ["pip==21.3.1", "wheel==0.37.1"]


class NoPython(Exception):
    """This machine has no way to get the Python, or the conda packages, that a stack needs."""


def call(*command):
    done = subprocess.run(list(map(str, command)), stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    if done.returncode:
        raise RuntimeError(f"{' '.join(map(str, command))} failed:\n{done.stdout.decode()[-3000:]}")


def find_python(version):
    candidates = [shutil.which("python" + version)]
    if shutil.which("pyenv"):
        prefix = subprocess.run(["pyenv", "prefix", version], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        candidates.insert(0, prefix.returncode == 0 and prefix.stdout.decode().strip() + "/bin/python")
    for python in filter(None, candidates):
        if subprocess.run([python, "-c", "import ensurepip"], stderr=subprocess.DEVNULL).returncode == 0:
            return python
    return None


def create_environment(folder, version, conda=()):
    python = None if conda else find_python(version)
    if python:
        call(python, "-m", "venv", folder)
    elif shutil.which("micromamba"):
        call("micromamba", "create", "-y", "-p", folder, "-c", "conda-forge", "python=" + version, "pip", *conda)
    else:
        raise NoPython("micromamba" if conda else f"Python {version}, on PATH or through pyenv or micromamba")
    if version in ("3.6", "3.7"):
        install(folder / "bin" / "python", *OLD_PIP)
    return folder / "bin" / "python"


def install(python, *arguments):
    # Most of a large library is never imported, so compiling it all would be wasted.
    call(python, "-m", "pip", "install", "--prefer-binary", "--no-compile", *arguments)


def interpreter(name):
    """The stack's Python. The stack is built first if its recipe is new or has changed."""
    parser = configparser.ConfigParser()
    parser.read([RECIPES / "matrix.cfg", RECIPES / (name + ".cfg")])
    recipe = {key: value.split() for key, value in parser["stack" if "stack" in parser else name].items()}
    folder = HOME / name
    with built_once(folder, repr(sorted(recipe.items()))) as is_needed:
        if is_needed:
            python = create_environment(folder, recipe["python"][0], recipe.get("conda", ()))
            install(python, *recipe.get("pip", ()), *OUR_DEPENDENCIES, "pytest")
            if "no_deps" in recipe:
                install(python, "--no-deps", *recipe["no_deps"])
    return folder / "bin" / "python"


def library_folder(requirement, stack):
    """A folder that holds one published library without its dependencies."""
    folder = HOME / "libraries" / re.sub(r"[^\w.]+", "-", f"{requirement}-{stack}")
    with built_once(folder, requirement) as is_needed:
        if is_needed:
            install(interpreter(stack), "--no-deps", "--target", folder / "site-packages", requirement)
    return folder / "site-packages"


def source_folder(requirement, stack):
    """The unpacked source distribution of a published library, for the tests and examples that it holds."""
    folder = HOME / "sources" / re.sub(r"[^\w.]+", "-", requirement)
    with built_once(folder, requirement) as is_needed:
        if is_needed:
            name = requirement.partition("==")[0]
            call(
                interpreter(stack), "-m", "pip", "download", "--no-deps", "--no-binary", name, "-d", folder, requirement
            )
            shutil.unpack_archive(str(next(folder.glob("*.tar.gz"))), str(folder))
    return next(path for path in folder.iterdir() if path.is_dir())


@contextmanager
def built_once(folder, recipe):
    stamp = folder / "built-from.txt"
    folder.parent.mkdir(parents=True, exist_ok=True)
    with open(f"{folder}.lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        is_needed = not stamp.exists() or stamp.read_text() != recipe
        if is_needed:
            shutil.rmtree(str(folder), ignore_errors=True)
        yield is_needed
        stamp.write_text(recipe)


if __name__ == "__main__":
    for stack_name in sys.argv[1:]:
        print(interpreter(stack_name), flush=True)
