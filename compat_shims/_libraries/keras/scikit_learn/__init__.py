"""The scikit-learn wrappers left Keras in 2.13."""

from typing import TYPE_CHECKING, Iterator, List

from compat_shims.shim import Copyable, Namespace, Rewrite
from compat_shims.toolkit import last_name

if TYPE_CHECKING:
    from compat_shims.checking import Draft, Edit, Subject


def _rename_epochs(subject: "Subject", draft: "Draft") -> Iterator[List["Edit"]]:
    """Keras 2's wrappers ignored nb_epoch=, and so do the copies in a project."""
    for call in subject.facts.calls if subject.predates("keras", "2.0") else ():
        for given in call.keywords if last_name(call.func) in ("KerasClassifier", "KerasRegressor") else ():
            if given.arg == "nb_epoch":
                with draft.attempt():
                    yield [draft.keyword_renamed(call, given, "epochs")]


SHIMS = [
    Namespace(
        "keras.wrappers.scikit_learn",
        f"{__name__}.estimators:",
        removed="2.13",
        fix="use keras.wrappers.SKLearnClassifier and SKLearnRegressor, or the scikeras package",
    ),
    Copyable(__name__),
    Rewrite("keras", _rename_epochs, ">=2.13", at_imports=True),
]
