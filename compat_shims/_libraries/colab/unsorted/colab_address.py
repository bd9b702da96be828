"""Only Colab's retired TPU nodes set COLAB_TPU_ADDR."""

import ast
import os
from typing import Iterator

from compat_shims.checking import Finding, Subject
from compat_shims.toolkit import (
    SHIM,
    last_name,
    literal,
)

_NAME = "COLAB_TPU_ADDR"


def find(subject: Subject) -> Iterator[Finding]:
    if not subject.code.mentions(_NAME) or _NAME in os.environ:
        return
    mentions = [node for node in subject.nodes if literal(node) == _NAME]
    subscripts = (node for node in subject.nodes if isinstance(node, ast.Subscript) and isinstance(node.ctx, ast.Load))
    reads = [node for node in subscripts if last_name(node.value) == "environ" and set(ast.walk(node)) & set(mentions)]
    # Any other mention tests for the variable or sets it, and a handler expects it to be missing.
    if len(reads) == len(mentions) and not any(_is_tried(subject, node) for node in reads):
        shim = subject.entry(_NAME)
        for node in reads:
            yield subject.finding(node, SHIM, _NAME, f"{_NAME} is not set. {shim.reason}", shim)


def _is_tried(subject: Subject, node: ast.AST) -> bool:
    return any(isinstance(each, ast.Try) and each.handlers and node in ast.walk(each) for each in subject.nodes)
