"""tf_slim is built on private names that TensorFlow has since moved. `fix` has the program put them back."""

from typing import TYPE_CHECKING, Iterator, List

from compat_shims.shim import Rewrite
from compat_shims.toolkit import is_running

if TYPE_CHECKING:
    from compat_shims.checking import Draft, Edit, Subject

PREPARATION = "prepare_tf_slim"
# tf_slim's own networks use batch_norm too.
_NORMALIZES = ("batch_norm", "nets")


def _prepare(subject: "Subject", draft: "Draft") -> Iterator[List["Edit"]]:
    from compat_shims.checking import call_helper_first

    if PREPARATION not in draft.code and is_running("tensorflow", ">=2.15"):
        function = PREPARATION + ("_with_batch_norm" if subject.program_mentions(_NORMALIZES) else "")
        with draft.attempt():
            yield call_helper_first(subject, draft, f"{__name__}.lost_names:{function}")


SHIMS = [Rewrite("tf_slim", _prepare, "<=1.1.0", at_imports=True)]
