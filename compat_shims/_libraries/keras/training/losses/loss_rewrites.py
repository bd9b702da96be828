"""For `fix`: the old names of losses, and their old average over sample weights."""

import ast
from typing import Iterator, List

from compat_shims._libraries.keras import dialect
from compat_shims._libraries.keras.training.losses import RENAMED
from compat_shims.checking import Draft, Edit, Subject, spell_helper
from compat_shims.toolkit import last_name, literal, passed, text_in

_SKIPPING = "compat_shims._libraries.keras.training.losses.nonzero_weights:skipping_zero_weights"


def rewrites(subject: Subject, draft: Draft) -> Iterator[List[Edit]]:
    is_early = dialect.is_standalone(subject.era("keras").traits) and subject.predates("keras", "2.3")
    for call, _ in subject.method_calls("keras.Model", "compile"):
        loss = passed(call, 1, "loss")
        if loss is None or literal(loss) is None or _SKIPPING.endswith(":" + last_name(getattr(loss, "func", loss))):
            continue
        with draft.attempt():
            # The cosine had the other sign in one release, so it is left for a person.
            old = [each for each in ast.walk(loss) if text_in(each) in RENAMED and "cosine" not in text_in(each)]
            if old:
                yield [draft.replacing(each, f'"{RENAMED[text_in(each)]}"') for each in old]
            elif is_early and subject.program_mentions(["sample_weight"]):
                function, imports = spell_helper(subject, draft, _SKIPPING)
                yield [*imports, *draft.wrapped(loss, function)]
