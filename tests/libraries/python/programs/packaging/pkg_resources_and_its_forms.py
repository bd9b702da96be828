# stack: today
# reference: tf115
# fails: No module named 'pkg_resources'
"""Versions, requirements, data files and entry points, as old packages ask for them."""
import os
import sys

FILES = {
    "toolbox/__init__.py": "",
    "toolbox/models.py": "class Small: size = 3",
    "toolbox/data/anchors.txt": "1 2",
    "tool_box-1.10.dist-info/METADATA": "Metadata-Version: 2.1\nName: tool-box\nVersion: 1.10\n"
    "Provides-Extra: plots\nRequires-Dist: plotter; extra == 'plots'\n",
    "tool_box-1.10.dist-info/entry_points.txt": "[toolbox.models]\nsmall = toolbox.models:Small\n",
}
for name, text in FILES.items():
    os.makedirs(os.path.dirname("plugins/" + name), exist_ok=True)
    with open("plugins/" + name, "w") as file:
        file.write(text)
sys.path.append(os.path.abspath("plugins"))

import pkg_resources
from pkg_resources import DistributionNotFound, Requirement, VersionConflict, packaging, parse_version


def raises(error, function, *arguments):
    try:
        function(*arguments)
    except error as raised:
        return raised
    raise AssertionError(arguments)


assert parse_version("2.2.4-tf") < parse_version("2.10.0-tf") < parse_version("1.9") < parse_version("1.10")
assert packaging.version.parse("1.10") == parse_version("1.10.0")
wanted = list(pkg_resources.parse_requirements("# pins\nTool-Box>=1.9  # the least\n\nother\n"))
assert [(each.key, each.specs) for each in wanted] == [("tool-box", [(">=", "1.9")]), ("other", [])]
assert "1.10" in wanted[0] and "1.8" not in wanted[0]

found = pkg_resources.get_distribution("tool-box")
assert (found.project_name, found.version, found.location) == ("tool-box", "1.10", sys.path[-1])
assert found.requires() == [] and [each.key for each in found.requires(["plots"])] == ["plotter"]
assert pkg_resources.require("tool-box>=1.9")[0].parsed_version == parse_version("1.10")
assert "tool-box" in {each.key for each in pkg_resources.working_set}
assert raises(VersionConflict, pkg_resources.require, "tool-box<1").dist.version == "1.10"
assert raises(DistributionNotFound, pkg_resources.get_distribution, "absent").req.key == "absent"

[entry] = pkg_resources.iter_entry_points("toolbox.models")
assert (entry.name, entry.module_name, entry.load().size) == ("small", "toolbox.models", 3)
assert pkg_resources.load_entry_point("tool-box", "toolbox.models", "small").size == 3
assert pkg_resources.EntryPoint.parse("x=toolbox.models:Small.size").resolve() == 3

assert pkg_resources.resource_string("toolbox.models", "data/anchors.txt") == b"1 2"
assert pkg_resources.resource_stream("toolbox", "data/anchors.txt").read() == b"1 2"
assert pkg_resources.resource_listdir("toolbox", "data") == ["anchors.txt"]
assert os.path.isfile(pkg_resources.resource_filename("toolbox", "data/") + "anchors.txt")
assert os.path.isdir(pkg_resources.resource_filename(Requirement.parse("tool-box"), "toolbox/data"))
assert not pkg_resources.resource_exists("toolbox", "absent.txt")
assert pkg_resources.resource_exists(__name__, os.path.basename(__file__))
