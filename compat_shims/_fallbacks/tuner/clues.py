"""Signs that a file was written for keras-tuner 1.0."""

import ast
from typing import Any, Iterator, Tuple


def old_package_name(facts: Any) -> Iterator[Tuple[int, str]]:
    for use in facts.uses:
        if use.name.partition(".")[0] == "kerastuner" and not use.conditional:
            yield use.node.lineno, "imports kerastuner"


def run_trial_without_result(facts: Any) -> Iterator[Tuple[int, str]]:
    for node in ast.walk(facts.tree) if "run_trial" in facts.defined else ():
        if isinstance(node, ast.FunctionDef) and node.name == "run_trial":
            returns = any(isinstance(each, ast.Return) and each.value for each in ast.walk(node))
            if not returns and not isinstance(node.body[-1], ast.Raise):
                yield node.lineno, "defines a run_trial() that returns nothing"
