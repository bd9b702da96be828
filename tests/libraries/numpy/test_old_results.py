"""`fix` erases the names that date code for NumPy 1. What may compute something else has to keep its age."""

import json
import shutil
from pathlib import Path

import pytest

from tests.support import stacks

OLD = "import numpy as np\nx = np.ones(2, np.float)\n"
SCALE = "def scale(a, k):\n    return a * k\n"
KEEP_THEIR_AGE = {
    "type_code.py": OLD + "print(np.ones(2, 'f') / np.sqrt(2))",
    "loaded.py": OLD + "print(np.load('pixels.npy').max() + 1)",
    "other_library.py": OLD + "import cv2\nprint(sum(cv2.VideoCapture(0).read()[1].flat))",
    "unseen_callers.py": "import numpy as np\ndef scale(a):\n    return a * np.float(256)",
    "lost_in_python.py": "import time, numpy as np\ntime.clock()\nprint(np.uint8(200) + 100)",
    "inverse.py": OLD + "print(np.unique(x, return_inverse=True))",
    "rounded.py": OLD + "print(np.floor(np.arange(2)))",
    "two/main.py": OLD + "import scaling\nprint(scaling.scale(np.float32(1), 2.0).dtype)",
    "two/scaling.py": SCALE,
    "mixed/old.py": OLD + "import shared\nprint(shared.scale(np.float32(1), 2.0))",
}
# Its pin outlasts the rewrite, so it needs no comment.
PINNED = {"pinned/main.py": OLD + "print(np.uint8(200) + 100)"}
CLEAN = {
    "wide.py": OLD + SCALE + "import math\nprint(scale(x, math.pi) > 1, np.floor(x / 2), np.unique(x))",
    "no_arithmetic.py": OLD + "print('%s' % x.astype(np.uint8), 2 * 3)",
    "current.py": "import numpy as np\nprint(np.ones(2, 'f') / np.sqrt(2))",
    "mixed/new.py": "import numpy as np, shared\nprint(shared.scale(np.float32(1), 2.0))",
    "mixed/shared.py": SCALE,
}


@pytest.mark.stack
def test_only_what_cannot_be_shown_safe_keeps_a_finding_and_its_era(sandbox):
    sandbox.python = stacks.interpreter("today")
    for name, text in {**KEEP_THEIR_AGE, **PINNED, **CLEAN, "pinned/requirements.txt": "numpy==1.19.5"}.items():
        sandbox.write(name, text)
    shutil.copy(str(stacks.ROOT / "examples" / "histogram.py"), str(sandbox.folder))
    sandbox.command("fix", "--write", ".", status=1)
    files = {each.relative_to(sandbox.folder).as_posix(): each.read_text() for each in sandbox.folder.rglob("*.py")}
    assert {name for name, text in files.items() if "# compat-shims: numpy<2" in text} == set(KEEP_THEIR_AGE)
    again = json.loads(sandbox.command("fix", "--json", ".", status=1).stdout)
    flagged = {Path(each["file"]).as_posix() for each in again["findings"] if each["category"] != "note"}
    assert again["changes"] == [] and flagged == {*KEEP_THEIR_AGE, *PINNED}
    assert sandbox.command("run", "two/main.py").stdout == "float64\n"
