"""Python 3.12 removed `distutils`. setuptools has a copy, so this is for an environment without that."""

from compat_shims.shim import Copyable, Explain, Fallback, Namespace

_HELPERS = {
    "util.strtobool": "compare the text yourself",
    "spawn.find_executable": "write shutil.which(name)",
    "dir_util.copy_tree": "write shutil.copytree(a, b, dirs_exist_ok=True)",
    "dir_util.mkpath": "write os.makedirs(path, exist_ok=True)",
    "dir_util.remove_tree": "write shutil.rmtree(path)",
}

SHIMS = [
    Namespace("distutils.version", f"{__name__}.loose_versions:", removed="3.12", fix="use packaging.version"),
    *(
        Fallback("distutils." + name, f"{__name__}.helpers:{name.partition('.')[2]}", removed="3.12", fix=fix)
        for name, fix in _HELPERS.items()
    ),
    *(
        Explain("distutils." + name, removed="3.12", reason="It builds packages.", fix="pip install setuptools")
        for name in ("core", "extension", "command", "sysconfig")
    ),
    Copyable(__name__),
]
