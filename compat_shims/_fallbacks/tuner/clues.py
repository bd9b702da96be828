"""Signs that a file was written for keras-tuner 1.0."""

import ast
from typing import Iterator, Tuple

from compat_shims.toolkit import Source


def old_package_name(source: Source) -> Iterator[Tuple[int, str]]:
    return ((use.node.lineno, "imports kerastuner") for use in source.uses if use.name.startswith("kerastuner"))


def run_trial_without_result(source: Source) -> Iterator[Tuple[int, str]]:
    for cls in source.nodes(ast.ClassDef) if "run_trial" in source.facts.defined else ():
        for node in cls.body if any(map(source.own_paths, cls.bases)) else ():
            if isinstance(node, ast.FunctionDef) and node.name == "run_trial":
                returns = any(isinstance(each, ast.Return) and each.value for each in ast.walk(node))
                if not returns and not isinstance(node.body[-1], ast.Raise):
                    yield node.body[0].lineno, "defines a run_trial() that returns nothing"
