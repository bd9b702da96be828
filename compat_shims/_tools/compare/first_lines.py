"""The script that a compared run starts with. It imports this copy of compat_shims, and adds no folder to the path.

Any Python may run it, even Python 2, so it has no annotations.
"""

import os
import sys

if __name__ == "__main__":
    if sys.version_info < (3, 6):
        sys.exit("compat-shims compare needs Python 3.6 or later, and this is " + sys.version.split()[0])
    import importlib.util

    del sys.path[0]
    package, entry = sys.argv[1:3]
    spec = importlib.util.spec_from_file_location("compat_shims", os.path.join(package, "__init__.py"))
    assert spec and spec.loader
    # An environment may have enabled a copy of its own, which is switched off.
    loaded = getattr(sys.modules.get("compat_shims"), "__path__", [""])[0]
    if not (loaded and os.path.samefile(loaded, package)):
        for name in [name for name in sys.modules if name.partition(".")[0] == "compat_shims"]:
            del sys.modules[name]
        sys.modules["compat_shims"] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(sys.modules["compat_shims"])
    sys.path.insert(0, os.path.dirname(sys.argv[3]))
    sys.exit(importlib.import_module(entry).main(sys.argv[3], sys.argv[4:]))
