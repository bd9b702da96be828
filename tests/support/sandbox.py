"""A folder in which a test writes files and runs a fresh Python on them."""

import subprocess
import sys
from textwrap import dedent

from tests.support import programs


class Sandbox:
    def __init__(self, scratch):
        self.folder = scratch / "work"
        # Whatever is written here counts as an installed package.
        self.installed = scratch / "site-packages"
        self.folder.mkdir()
        self.installed.mkdir()
        self.env = programs.hurried_environment(scratch, self.installed)
        self.python = sys.executable
        self.program = "compat_shims"

    def write(self, name, text="", folder=None):
        path = (folder or self.folder) / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else dedent(text).lstrip("\n").encode())
        return path

    def install(self, name, text=""):
        return self.write(name, text, self.installed)

    def call(self, *arguments, status=0, **variables):
        """Run Python with these arguments and check its exit status."""
        done = subprocess.run(
            [str(self.python), *map(str, arguments)],
            cwd=str(self.folder),
            env={**self.env, **variables},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            errors="replace",
            timeout=600,
        )
        assert done.returncode == status, f"exit status {done.returncode}\n{done.stdout}\n{done.stderr}"
        return done

    def run(self, text, status=0, **variables):
        self.write("main.py", text)
        return self.call("main.py", status=status, **variables)

    def command(self, *arguments, status=0, **variables):
        return self.call("-m", self.program, *arguments, status=status, **variables)
