import json
import re
import shlex
from urllib.parse import unquote

from tests.support import stacks
from tests.tools.test_check import notebook

# Each of these characters means something to one of the formats.
ODD_NAME = "a,b: 100%0A\n::error::{0} [x](1) é.py"


def write_project(fake):
    fake.write("src/" + ODD_NAME, "import fakelib\né = 1; fakelib.many_1\nfakelib.maths.keep(0.5)\n")
    fake.write("book.ipynb", notebook("import fakelib", "\nfakelib.lite"))


def test_github_gets_one_command_for_each_finding_with_the_users_text_intact(fake):
    write_project(fake)
    plain = json.loads(fake.command("check", "--format", "json", ".", status=1).stdout)["findings"]
    *lines, summary = fake.command("check", "--format", "github", fake.folder, status=1).stdout.splitlines()
    assert len(lines) == len(plain) == 4 and summary.startswith("4 findings")
    for line, finding in zip(lines, plain):
        level, listed, message = re.fullmatch(r"::(\w+) ([^:]*)::(.*)", line).groups()
        properties = {key: unquote(value) for key, value in (each.split("=", 1) for each in listed.split(","))}
        assert properties["file"] == finding["file"] and finding["message"] in unquote(message)
        assert level == ("error" if finding["category"] in ("silent", "unmendable") else "warning")
        if finding["cell"]:
            assert "line" not in properties and message.startswith("Cell 2, line 2: ")
        else:
            assert (int(properties["line"]), int(properties["col"])) == (finding["line"], finding["column"])


def test_sarif_has_no_placeholder_or_link_that_came_from_the_user(fake):
    write_project(fake)
    log = json.loads(fake.command("check", "--format", "sarif", ".", status=1).stdout)
    [run] = log["runs"]
    rules = {rule["id"] for rule in run["tool"]["driver"]["rules"]}
    assert log["version"] == "2.1.0" and {result["ruleId"] for result in run["results"]} <= rules
    [mended] = [result for result in run["results"] if result["ruleId"] == "shim"]
    place = mended["locations"][0]["physicalLocation"]
    assert re.fullmatch(r"[\w/%.]+", place["artifactLocation"]["uri"], re.ASCII)
    assert unquote(place["artifactLocation"]["uri"]) == "src/" + ODD_NAME
    assert place["region"] == {"startLine": 2, "startColumn": 8}
    texts = [result["message"]["text"].format() for result in run["results"]]
    assert any("{0} [x]" in text for text in texts) and not any("](" in text for text in texts)


def test_two_formats_at_once_are_misuse(fake):
    assert "different output" in fake.command("check", "--json", "--format", "sarif", ".", status=2).stderr


def test_the_pre_commit_hook_fails_only_while_there_are_findings(fake):
    hook = dict(re.findall(r"(?m)^[- ] (\w+): (.*)", (stacks.ROOT / ".pre-commit-hooks.yaml").read_text()))
    program, *arguments = shlex.split(hook["entry"]) + hook["args"].strip("[]").split(", ")
    assert program == "compat-shims"
    fake.write("train.py", "import fakelib\nfakelib.new_name()")
    fake.command(*arguments)
    fake.write("train.py", "import fakelib\nfakelib.old_name()")
    assert "train.py:2:1" in fake.command(*arguments, status=1).stdout
