"""For `fix`: the metrics that an old program gives to `compile`."""

import ast
from typing import Iterator, List

from compat_shims._libraries.keras.shared.compiling import KERAS_2_ORDER
from compat_shims.checking import Draft, Edit, Subject, spell_helper
from compat_shims.toolkit import is_spelled_out, keyword

_WITH_OLD_TARGETS = "compat_shims._libraries.keras.training.metrics.old_targets:with_old_targets"


def rewrites(subject: Subject, draft: Draft) -> Iterator[List[Edit]]:
    for call, _ in subject.method_calls("keras.Model", "compile") if subject.predates("keras", "3.0") else ():
        with draft.attempt():
            # Keras 3 has loss_weights in the third place.
            if len(call.args) > 2 and is_spelled_out(call):
                yield draft.named(call, 2, KERAS_2_ORDER[2:4])
            for metric in getattr(keyword(call, "metrics"), "elts", ()):
                if isinstance(metric, (ast.Name, ast.Attribute)) and subject.objects.is_foreign(metric):
                    function, imports = spell_helper(subject, draft, _WITH_OLD_TARGETS)
                    yield [*imports, *draft.wrapped(metric, function)]
