"""The .pth file by which an environment switches the shims on as Python starts."""

import os
import sysconfig

# The file outlives an uninstall and must never stop Python from starting, so it holds its own guard.
_GUARDED_IMPORT = """\
try:
    import compat_shims
except Exception as error:
    if getattr(error, "name", None) != "compat_shims":
        print("compat_shims is enabled here, but did not start:", error, file=sys.stderr)
"""
# site runs a line only if it starts with "import".
CONTENT = f"import sys; exec({_GUARDED_IMPORT!r}, {{'sys': sys}})\n"


def path() -> str:
    """The name sorts last, after any .pth file that puts this package on the path."""
    return os.path.join(sysconfig.get_path("purelib"), "zz_compat_shims.pth")
