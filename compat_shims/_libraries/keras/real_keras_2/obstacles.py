"""What keeps a program with old code in it on Keras 3. Each answer completes a sentence that ends in "because"."""

import os
from typing import Iterator, List, Optional

from compat_shims import toolkit
from compat_shims._libraries.keras.real_keras_2 import early_idioms, stored_models
from compat_shims.toolkit import Code, Era, Rank

FIRST_USER_IS_UNDATED = "the code that used Keras first shows no sign of being for Keras 2"
_OF_KERAS_3 = ("keras.ops.", "zipped=False", "negative_slope=", "stateful_layer.reset_state()")


def deciding_files() -> List[Code]:
    """The user's own files decide. Where those leave Keras to installed packages, the packages do."""
    codes = toolkit.files_naming("keras")
    return [code for code in codes if not code.is_installed] or codes


def find() -> Optional[str]:
    return next(_obstacles(), None)


def mixed(era: Era) -> str:
    return "it mixes ages: " + era.misgiving().rstrip(".")


def _obstacles() -> Iterator[str]:
    whole = toolkit.program_era("keras")
    eras = {code: toolkit.era_of(code, "keras") for code in toolkit.files_naming("keras")}
    for era in (whole, *eras.values()):
        if era.conflict and not era.precedes("3.0"):
            yield mixed(era)
        if era.follows("3.0"):
            yield f"it mixes ages: {era.since}"
    undated = [code for code in deciding_files() if not eras[code].precedes("3.0")]
    if undated and (not undated[0].is_installed or len(undated) == len(eras)):
        yield f"{os.path.basename(undated[0].file)} shows no sign of being for Keras 2"
    oldest = min((era for era in eras.values() if era.before), key=lambda era: toolkit.release(str(era.interval()[1])))
    if not toolkit.users_program().is_seen_whole():
        if not _is_said_of_the_project(whole):
            yield "its files are loaded one by one, and no pin or setting says that all of them are for Keras 2"
        if early_idioms.is_early_standalone(oldest):
            yield "its files are loaded one by one, and standalone Keras code may need what only Keras 3 has shims for"
    for code in toolkit.users_program().codes:
        if _is_partly_ported(code):
            yield f"{os.path.basename(code.file)} has been ported to Keras 3"
    packages = _imported_packages()
    for package in packages:
        if toolkit.declared_by(package, "keras").follows("3.0"):
            yield f"it imports {package}, which requires Keras 3"
    for found in early_idioms.find(oldest, list(dict.fromkeys([*eras, *toolkit.users_program().codes])), packages):
        yield f"{found}, whose old behaviour is restored only on Keras 3"
    for path in stored_models.read_from_keras_3(toolkit.users_program().codes):
        yield f"it may load {path!r}, which Keras 3 wrote"


def _is_partly_ported(code: Code) -> bool:
    """An era comment keeps such a file old, although `fix` has written Keras 3's own spellings into it."""
    if code.is_helper:
        return code.mentions("import keras") or code.mentions("from keras") or code.mentions("Private(")
    return code.mentions("compat-shims:") and any(map(code.mentions, _OF_KERAS_3))


def _is_said_of_the_project(era: Era) -> bool:
    return Era(era.library, (each for each in era.accepted if each.rank != Rank.PROOF)).precedes("3.0")


def _imported_packages() -> List[str]:
    codes = [*toolkit.users_program().codes, *toolkit.files_naming("keras")]
    names = {name.partition(".")[0] for code in codes if code.facts for name, _ in code.facts.imports}
    # TensorFlow requires Keras 3, and works with either.
    return sorted(names - {"", "keras", "tensorflow", "compat_shims"})
