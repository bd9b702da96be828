"""Finding where a file compares the exact type of an object with `tf.Tensor`."""

import ast
from typing import Dict, Iterator, List, Set

from compat_shims.toolkit import Facts, last_name, text_in


class Comparisons:
    """`lines` look the class up only to compare it. `unmendable` lines do the same, but cannot be given another."""

    def __init__(self, facts: Facts) -> None:
        self._nodes = list(ast.walk(facts.tree))
        self._values: Dict[str, List[ast.AST]] = {}
        for node in self._nodes:
            for target in node.targets if isinstance(node, ast.Assign) else ():
                if isinstance(target, ast.Name):
                    self._values.setdefault(target.id, []).append(node.value)  # type: ignore[attr-defined]

        compared = {part for operand in self._operands() for part in _parts(operand)}
        others = {node.id for node in self._nodes if _is_read(node) and node not in compared}  # type: ignore[attr-defined]
        # A name that holds the class, or a tuple with it, and whether anything else reads that name.
        is_shared = {node.id: node.id in others for node in compared if isinstance(node, ast.Name)}
        held = {part: name for name in is_shared for value in self._values.get(name, ()) for part in _parts(value)}

        self.lines: Set[int] = set()
        self.unmendable = set(self._comparisons_by_name())
        left_alone: Set[int] = set()
        for use in facts.uses:
            if not (use.name.startswith("tensorflow.") and use.name.endswith(".Tensor")):
                continue
            if isinstance(use.node, ast.ImportFrom):
                name = next(each.asname or each.name for each in use.node.names if each.name == "Tensor")
                if name in is_shared:
                    (self.unmendable if is_shared[name] else self.lines).add(use.node.lineno)
            elif use.node in held and (is_shared[held[use.node]] or isinstance(use.node, ast.Name)):
                self.unmendable.add(use.node.lineno)
            elif isinstance(use.node, ast.Attribute):
                (self.lines if use.node in compared or use.node in held else left_alone).add(use.node.lineno)
        self.unmendable |= self.lines & left_alone
        self.lines -= left_alone

    def _operands(self) -> Iterator[ast.AST]:
        """What a type is compared with, or looked up in."""
        for node in self._nodes:
            if isinstance(node, ast.Compare):
                sides = [node.left, *node.comparators]
                yield from sides if any(map(self._is_type, sides)) else ()
            elif isinstance(node, ast.Subscript) and self._is_type(node.slice):
                yield node.value
            elif isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute) and node.func.attr == "get":
                yield from [node.func.value] if node.args and self._is_type(node.args[0]) else ()

    def _comparisons_by_name(self) -> Iterator[int]:
        for node in self._nodes:
            if isinstance(node, ast.Compare) and not isinstance(node.left, ast.Constant):
                left = node.left
                is_name = isinstance(left, ast.Attribute) and left.attr == "__name__" and self._is_type(left.value)
                texts = {text_in(part) for side in node.comparators for part in _parts(side)}
                if is_name and "Tensor" in texts and "SymbolicTensor" not in texts:
                    yield node.lineno

    def _is_type(self, node: ast.AST) -> bool:
        values = self._values.get(node.id, ()) if isinstance(node, ast.Name) else [node]
        return any(map(_asks_for_type, values))


def _asks_for_type(node: ast.AST) -> bool:
    if isinstance(node, ast.Call):
        return isinstance(node.func, ast.Name) and node.func.id == "type" and len(node.args) == 1
    return last_name(node) == "__class__"


def _is_read(node: ast.AST) -> bool:
    return isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)


def _parts(node: ast.AST) -> List[ast.AST]:
    """The items of a literal collection, the keys of a literal dict, or else the node itself."""
    return list(filter(None, node.keys if isinstance(node, ast.Dict) else getattr(node, "elts", [node])))
