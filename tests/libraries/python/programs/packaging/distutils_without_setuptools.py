# stack: python313
# reference: tf115
# fails: No module named 'distutils'
"""What programs borrowed from distutils, in an environment that has no setuptools to supply it."""
import distutils.spawn
import os
from distutils import dir_util
from distutils.util import strtobool
from distutils.version import LooseVersion, StrictVersion

assert LooseVersion("1.9") < LooseVersion("1.10.0") <= "1.10.0-tf"
assert LooseVersion("2.0rc1") > LooseVersion("2.0") != "2.0.0"
assert LooseVersion("2.2.4-tf").version == [2, 2, 4, "-", "tf"]
assert StrictVersion("1.4a1") < StrictVersion("1.4") == "1.4.0"
assert (strtobool("Y"), strtobool("off")) == (1, 0)
assert distutils.spawn.find_executable("no-such-program") is None

assert dir_util.mkpath(os.path.join("runs", "first")) == ["runs", os.path.join("runs", "first")]
open(os.path.join("runs", "log"), "w").close()
os.mkdir("backup")
assert dir_util.copy_tree("runs", "backup") == [os.path.join("backup", "log")]
dir_util.remove_tree("runs")
assert not os.path.exists("runs")
