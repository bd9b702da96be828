"""`pytest --compat-shims`.

pytest imports every installed plugin, and importing anything inside compat_shims switches the shims on. So the
plugin lives outside the package, and touches it only when the option is given.
"""

from typing import Any, Dict, List

import pytest

_from_workers: List[Dict[str, Any]] = []


def pytest_addoption(parser: Any) -> None:
    parser.addoption(
        "--compat-shims", action="store_true", help="switch compat_shims on before collection, and list its patches"
    )


@pytest.hookimpl(tryfirst=True)
def pytest_load_initial_conftests(early_config: Any) -> None:
    if early_config.known_args_namespace.compat_shims:
        try:
            import compat_shims  # noqa: F401
        except ValueError as error:
            raise pytest.UsageError(str(error)) from None


def pytest_sessionfinish(session: Any) -> None:
    if session.config.getoption("compat_shims") and hasattr(session.config, "workeroutput"):
        import compat_shims

        session.config.workeroutput["compat_shims"] = compat_shims.report()


@pytest.hookimpl(optionalhook=True)
def pytest_testnodedown(node: Any) -> None:
    _from_workers.extend(getattr(node, "workeroutput", {}).get("compat_shims", ()))


def pytest_terminal_summary(terminalreporter: Any) -> None:
    if terminalreporter.config.getoption("compat_shims"):
        import compat_shims
        from compat_shims._entry import summary

        distinct = {record["message"]: record for record in compat_shims.report() + _from_workers}
        terminalreporter.section("compat_shims")
        for line in summary.lines(list(distinct.values())):
            terminalreporter.line(line)
