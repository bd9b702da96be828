"""Names that left a module, among them those that `import *` used to pass on, such as `K` and `np`."""

from typing import Optional

from compat_shims._libraries.keras.paths._tables import same_keras, table, version
from compat_shims.shim import Alias, Rule


def _find(name: str) -> Optional[Alias]:
    if name not in table("names"):
        return None
    removed, target = table("names")[name]
    # These date code through clues, which can tell a name that is asked for from one that a star might give.
    return Alias(name, same_keras(target), removed=version(removed), dates_code=False)


SHIMS = [Rule("keras.moved_names", _find, names=lambda: table("names"), under=("keras",), excluding=("keras.src",))]
