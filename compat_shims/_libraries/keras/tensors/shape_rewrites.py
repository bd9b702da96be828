"""For `fix`: the two old ways to ask a Keras tensor for its shape."""

import ast
from typing import Iterator, List

from compat_shims._libraries.keras.shared.symbolic_values import symbolic_values
from compat_shims.checking import Draft, Edit, Subject


def rewrites(subject: Subject, draft: Draft) -> Iterator[List[Edit]]:
    """An `as_list()` that follows is the business of a telltale."""
    for node in (*subject.facts.attributes.get("get_shape", ()), *subject.facts.attributes.get("_keras_shape", ())):
        if subject.once(symbolic_values).holds(node.value):
            call = subject.parent_of(node)
            whole = call if isinstance(call, ast.Call) and call.func is node else node
            if (whole is call) == (node.attr == "get_shape"):
                with draft.attempt():
                    yield [draft.edit(draft.span(node)[1] - len(node.attr), draft.span(whole)[1], "shape")]
