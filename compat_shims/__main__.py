"""`python -m compat_shims` is the `compat-shims` command."""

import sys

from compat_shims._entry.cli import main

sys.exit(main())
