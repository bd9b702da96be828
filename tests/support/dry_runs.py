"""Run `pip install --dry-run` as if on other Pythons and platforms, many times in one process.

Reads a JSON list of [platform, minor, arguments], and writes one of pip's errors, with "" for each that resolves. pip's
own --platform leaves environment markers as they are here, so this reaches into pip, whose version the caller pins.
"""

import contextlib
import io
import json
import sys
from functools import lru_cache

from pip._internal.cli import cmdoptions
from pip._internal.commands import create_command, install
from pip._internal.index import package_finder
from pip._internal.index.collector import LinkCollector, parse_links
from pip._internal.index.package_finder import PackageFinder
from pip._internal.models.target_python import TargetPython
from pip._internal.operations import prepare
from pip._internal.resolution.resolvelib import candidates
from pip._vendor.packaging import markers

MANYLINUX = ["manylinux2014", *(f"manylinux_2_{glibc}" for glibc in range(5, 36))]
# The tags of wheels, and then sys_platform, platform_system, platform_machine and os_name.
PLATFORMS = {
    "linux-x86_64": ([each + "_x86_64" for each in MANYLINUX], "linux Linux x86_64 posix"),
    "win32-amd64": (["win_amd64"], "win32 Windows AMD64 nt"),
    "linux-aarch64": ([each + "_aarch64" for each in MANYLINUX], "linux Linux aarch64 posix"),
    "darwin-arm64": (["macosx_15_0_arm64"], "darwin Darwin arm64 posix"),
}
HERE = markers.default_environment()
find_all_candidates, requires_python = PackageFinder.find_all_candidates, candidates.RequiresPythonCandidate.__init__


@lru_cache(maxsize=1)
def pretend(platform, minor):
    tags, words = PLATFORMS[platform]
    version = (3, minor, 99)
    environment = dict(HERE, python_version=f"3.{minor}", python_full_version=f"3.{minor}.99")
    environment.update(zip(("sys_platform", "platform_system", "platform_machine", "os_name"), words.split()))
    markers.default_environment = environment.copy
    target = TargetPython(tags, version, [f"cp3{minor}{'m' * (minor < 8)}"], "cp")
    install.make_target_python = cmdoptions.make_target_python = lambda options: target
    candidates.RequiresPythonCandidate.__init__ = lambda self, _: requires_python(self, version)
    PackageFinder.find_all_candidates = once(find_all_candidates, lambda finder, name: name)


def once(function, key):
    """Reading the index's pages and the wheels' metadata is most of the work."""
    known = {}

    def remembered(*arguments, **options):
        if key(*arguments) not in known:
            known[key(*arguments)] = function(*arguments, **options)
        return known[key(*arguments)]

    return remembered


def dry_run(platform, minor, arguments):
    pretend(platform, minor)
    options = [
        "--dry-run",
        "--quiet",
        "--ignore-installed",
        "--only-binary",
        ":all:",
        "--python-version",
        f"3.{minor}.99",
    ]
    # Where the index has no files of metadata, this reads only that part of each wheel.
    options.append("--use-feature=fast-deps")
    errors = io.StringIO()
    with contextlib.redirect_stderr(errors), contextlib.redirect_stdout(errors):
        status = create_command("install").main([*options, *sys.argv[1:], *arguments])
    return errors.getvalue()[-600:] if status else ""


if __name__ == "__main__":
    prepare.dist_from_wheel_url = once(prepare.dist_from_wheel_url, lambda name, url, session: url)
    LinkCollector.fetch_response = once(LinkCollector.fetch_response, lambda collector, link: link.url)
    package_finder.parse_links = once(lambda page: list(parse_links(page)), lambda page: page.url)
    json.dump([dry_run(*each) for each in json.load(sys.stdin)], sys.stdout)
