"""The sessions are `demo`, `tests`, `slow`, `skipping`, `code_bases`, `matrix`, `lint` and `benchmark`."""

import os
import sys

import nox

sys.path.insert(0, os.path.dirname(os.path.abspath(__file__)))
from tests.support import stacks  # noqa: E402

nox.options.sessions = ["tests"]
nox.options.reuse_existing_virtualenvs = True
PYTEST = ["pytest", "-n", "auto", "--dist", "worksteal", "-q", "-rs"]
RUN_TIME = ["wrapt", "packaging", "asttokens", "tomli; python_version<'3.11'"]


@nox.session(venv_backend="none")
def demo(session: nox.Session) -> None:
    """Run a TensorFlow 1 program on today's TensorFlow, without the shims and with them."""
    session.log("Building the stack; the first time takes a minute or two.")
    python, program = str(stacks.interpreter("today")), "examples/linear_regression.py"
    quiet = {"TF_CPP_MIN_LOG_LEVEL": "3", "TF_ENABLE_ONEDNN_OPTS": "0"}
    session.log("Without compat_shims, the program fails:")
    session.run(python, program, env=quiet, success_codes=[1])
    session.log("With compat_shims:")
    session.run(python, "-m", "compat_shims", "run", program, env=quiet)


@nox.session
def tests(session: nox.Session) -> None:
    """The engine also on the oldest Python, and whole programs on real stacks."""
    session.install("pytest", "pytest-xdist", "ipykernel", "build", "coverage>=7.13", *RUN_TIME)
    # Most tests start other processes, each of which measures itself.
    data = os.path.abspath(os.path.join(session.create_tmp(), "coverage"))
    session.env.update(COVERAGE_FILE=data, PROJECT_ROOT=os.getcwd())
    session.run("coverage", "erase")
    measuring = {"COVERAGE_PROCESS_START": os.path.abspath("pyproject.toml")}
    session.run(*PYTEST, *session.posargs, env=measuring)
    session.run("coverage", "combine", "--quiet")
    # Most of the topics run only on the stacks.
    unmeasured = [] if "--cover-stacks" in session.posargs else ["--omit", "*/_libraries/*"]
    session.run("coverage", "report", *unmeasured)


@nox.session
def slow(session: nox.Session) -> None:
    """The tests that `tests` leaves out for their time, other than `skipping`."""
    session.install("pytest", "pytest-xdist", *RUN_TIME)
    session.run(*PYTEST, "-m", "slow", "--ignore", "tests/test_skipping.py", *session.posargs)


@nox.session
def skipping(session: nox.Session) -> None:
    """Each program again, with the IDs that it logged skipped."""
    session.install("pytest", "pytest-xdist", *RUN_TIME)
    session.run(*PYTEST, "-m", "slow", "tests/test_skipping.py", *session.posargs)


@nox.session
def code_bases(session: nox.Session) -> None:
    """Published code bases, at home and with the shims. It rewrites their table in docs/figures.md."""
    session.install("numpy")
    session.run("python", "-m", "tests.code_bases", "--write", *session.posargs)


@nox.session(venv_backend="none")
def matrix(session: nox.Session) -> None:
    """The samples on each minor release of TensorFlow and Keras 3. It rewrites their table in docs/limits.md."""
    session.run(sys.executable, "-m", "tests.matrix", *session.posargs)


@nox.session
def lint(session: nox.Session) -> None:
    session.install("ruff==0.17.8", "mypy==2.5.0", "pytest", *RUN_TIME)
    session.run("ruff", "check", ".")
    session.run("ruff", "format", "--check", ".")
    session.run("mypy")


@nox.session(venv_backend="none")
def benchmark(session: nox.Session) -> None:
    """The figures of docs/figures.md. Name parts after `--` to run only those."""
    session.run(sys.executable, "-m", "benchmarks", *session.posargs)
