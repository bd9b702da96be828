"""What a project says of itself."""

import json

import pytest

from compat_shims._engine.dating.bounds import ceiling_of, floor_of
from compat_shims._engine.dating.code import Code
from compat_shims._engine.dating.declared import projects
from compat_shims._engine.process import state
from tests.engine.test_eras import NEW, OLD, SHOW, START

LOCK = '[[package]]\ncategory = "main"\nname = "keras"\nversion = "2.2.4"\n\n[package.dependencies]\nname = "x"\n'
PINNED = ("2.2.4", "2.2.5")


def interval(found, library="keras"):
    return tuple(bound and bound.version for bound in (floor_of(found.of(library)), ceiling_of(found.of(library))))


def project(sandbox, files, script="train.py"):
    for name, text in files.items():
        sandbox.write(name, text)
    return projects.by_project(Code(str(sandbox.folder / script)))


@pytest.mark.parametrize(
    "name, text, expected",
    [
        ("requirements.txt", "numpy\nKeras==2.2.4  # why\n", PINNED),
        ("requirements.txt", "keras==2.2.4 \\\n  --hash=sha256:00\n", PINNED),
        ("requirements.txt", "# café\r\nKeras == 2.2.4\r\n".encode("utf-8-sig"), PINNED),
        ("requirements.txt", "Keras==2.2.4\r\n".encode("utf-16"), PINNED),
        ("requirements.txt", "# café\n\tKeras==2.2.4".encode("latin-1"), PINNED),
        ("requirements.txt", "keras=2.2.4=py36_0\nkeras-applications=1.0.8=py_0\n", PINNED),
        ("requirements.txt", "keras~=2.2.1", ("2.2.1", "2.3")),
        ("requirements.txt", "keras==2.*", ("2", "3")),
        ("requirements.txt", "keras>=2.1,!=2.2.0,<=2.2.4", ("2.1", "2.2.5")),
        ("requirements.txt", "keras==2.2.4 ; python_version < '3'", ("2.2.4", "2.2.5")),
        ("requirements.txt", "keras<3 ; python_version < '3'", (None, None)),
        ("requirements.txt", "https://example.org/a/Keras-2.2.4-py2.py3-none-any.whl", ("2.2.4", "2.2.5")),
        ("requirements.txt", "keras==2.2.4; python_version<'3'\nkeras>=3; python_version>='3'", ("3", None)),
        ("requirements.txt", "keras-tuner==1.0.2\nmy-keras==1.0\n# keras==1.0\n-e git+file:///keras", (None, None)),
        ("requirements-gpu.txt", "keras==2.2.4", PINNED),
        ("requirements/base.txt", "keras==2.2.4", PINNED),
        (
            "setup.py",
            "NEEDS = ['keras==2.2.4']\nsetup(install_requires=NEEDS, extras_require={'a': ['keras<1']})",
            PINNED,
        ),
        ("setup.cfg", "[options]\ninstall_requires =\n    numpy\n    keras==2.2.4\n", PINNED),
        ("pyproject.toml", '[project]\ndependencies = ["keras[x]==2.2.4"]', PINNED),
        ("pyproject.toml", '[tool.poetry.dependencies]\npython = "^3.7"\nKeras = "^2.2.4"', ("2.2.4", "3")),
        ("pyproject.toml", '[tool.poetry.dependencies]\nkeras = {version = "~2.2.4"}', ("2.2.4", "2.3")),
        ("environment.yml", "dependencies:\n  - python=3.6\n  - conda-forge::keras=2.2.4=py36_0\n", PINNED),
        ("environment.yml", "dependencies:\n- keras=2.2\n", ("2.2", "2.3")),
        ("environment.yaml", "dependencies:\n  - pip:\n    - 'keras==2.2.4'\n", PINNED),
        ("Pipfile", '[packages]\nkeras = "==2.2.4"\nnumpy = "*"', PINNED),
        ("Pipfile.lock", json.dumps({"default": {"keras": {"version": "==2.2.4"}}}), PINNED),
        ("poetry.lock", LOCK, PINNED),
        ("uv.lock", LOCK, PINNED),
    ],
)
def test_each_kind_of_file(sandbox, name, text, expected):
    assert interval(project(sandbox, {name: text})) == expected


@pytest.mark.parametrize("name", ["tensorflow", "tensorflow-gpu", "tensorflow_cpu"])
def test_a_library_goes_by_the_names_of_its_builds(sandbox, name):
    assert interval(project(sandbox, {"requirements.txt": name + "==2.0.0b1"}), "tensorflow") == ("2.0.0", "2.0.1")


def test_included_files_are_read_once_and_cited(sandbox):
    files = {"requirements.txt": "-r deps/pins.txt", "deps/pins.txt": "-r ../requirements.txt\nkeras==2.2.4"}
    assert str(project(sandbox, files).of("keras")[0]) == "pins.txt:2 asks for keras==2.2.4"


def test_a_variant_counts_only_where_the_main_files_are_silent(sandbox):
    files = {"requirements.txt": "keras>=3", "requirements-old.txt": "keras==2.2.4"}
    assert interval(project(sandbox, files)) == ("3", None)


@pytest.mark.parametrize(
    "marks, expected",
    [
        ({}, PINNED),
        ({"app/setup.py": ""}, (None, None)),
        ({"app/.git/HEAD": ""}, (None, None)),
        ({"app/requirements.txt": "numpy"}, (None, None)),
        ({"app/requirements.txt": "numpy", ".git/HEAD": ""}, PINNED),
    ],
)
def test_the_search_ends_at_the_top_of_the_project(sandbox, marks, expected):
    assert interval(project(sandbox, {"requirements.txt": "keras==2.2.4", **marks}, "app/src/train.py")) == expected


def test_a_file_in_the_home_folder_dates_only_the_scripts_beside_it(sandbox, monkeypatch):
    monkeypatch.setenv("HOME", str(sandbox.folder))
    assert interval(project(sandbox, {"requirements.txt": "keras==2.2.4"}, "app/train.py")) == (None, None)
    assert interval(project(sandbox, {})) == PINNED


@pytest.mark.parametrize(
    "cell, library, expected",
    [
        ("!pip install -q numpy 'keras==2.2.4'", "keras", PINNED),
        ("%pip install keras==2.1.0\n%pip install \\\n keras==2.2.4", "keras", PINNED),
        ("get_ipython().run_line_magic('pip', 'install keras==2.2.4')", "keras", PINNED),
        ("!conda install -y keras=2.2.4", "keras", PINNED),
        ("# !pip install keras==2.2.4\n!pip uninstall keras==2.2.4", "keras", (None, None)),
        ("%tensorflow_version 1.x", "tensorflow", ("1", "2")),
    ],
)
def test_a_notebooks_commands(cell, library, expected):
    assert interval(projects.by_cell(cell, "book.ipynb"), library) == expected


def test_a_pin_dates_the_program_and_is_cited(fake):
    fake.write("requirements.txt", "numpy\nfakelib==1.2\n")
    done = fake.run(START + SHOW)
    assert done.stdout == OLD and "requirements.txt:2 asks for fakelib==1.2" in done.stderr


def test_a_stale_pin_loses_to_proof_in_silence_and_to_a_statement(fake):
    fake.write("requirements.txt", "fakelib==1.2\n")
    for modern in ("fakelib.maths.modern()\n", "# compat-shims: fakelib>=2\n"):
        done = fake.run(START + modern + SHOW)
        assert (done.stdout, done.stderr) == (NEW, "")


def test_a_modern_pin_loses_to_proof_and_silences_a_hint(fake):
    fake.write("requirements.txt", "fakelib>=2\n")
    assert fake.run(START + "fakelib.many_1\n" + SHOW).stdout == OLD
    assert fake.run(START + "fakelib.maths.dated()\n" + SHOW).stderr == ""


def test_files_that_disagree_change_nothing_and_say_so(fake):
    fake.write("requirements.txt", "fakelib==1.2\n")
    fake.write("setup.cfg", "[options]\ninstall_requires = fakelib>=2")
    done = fake.run(START + SHOW)
    assert done.stdout == NEW and "requirements.txt:1" in done.stderr


@pytest.mark.parametrize(
    "name, text",
    [("Pipfile", "[packages\nfakelib"), ("setup.py", "print 'fakelib'"), ("requirements.txt", "fakelib=>1")],
)
def test_a_damaged_file_is_named_and_the_program_goes_on(fake, name, text):
    fake.write(name, text)
    done = fake.run(START + SHOW)
    assert done.stdout == NEW and name in done.stderr and "ignored" in done.stderr


@pytest.mark.parametrize("requirement, shown", [("fakelib (<1.5)", OLD), ("fakelib<1.5; extra == 'old'", NEW)])
def test_an_installed_library_is_dated_by_its_own_metadata(fake, requirement, shown):
    fake.install("toolbox/__init__.py", "import fakelib\n" + SHOW)
    fake.install("Other_Name-1.0.dist-info/RECORD", "toolbox/__init__.py,,\n")
    fake.install("Other_Name-1.0.dist-info/METADATA", f"Name: Other-Name\nRequires-Dist: {requirement}\n")
    assert fake.run(START + "import toolbox\n" + SHOW).stdout == shown + NEW


@pytest.mark.parametrize(
    "name, text",
    [
        ("requirements.txt", "numpy~=1.19"),
        ("requirements.txt", "numpy >= 1.16, < 2.0"),
        ("environment.yml", "dependencies:\n  - numpy=1.19.5=py37\n"),
        ("poetry.lock", '[[package]]\nname = "numpy"\nversion = "1.19.5"\n'),
        ("Pipfile.lock", '{"default": {"numpy": {\n"hashes": ["sha256:0"],\n"version": "==1.19.5"}}}'),
    ],
)
def test_a_pin_of_a_small_library_is_read_apart_from_the_others(sandbox, name, text):
    files = {"app/" + name: text, "requirements.txt": "keras==2.2.4", ".git/HEAD": ""}
    assert interval(project(sandbox, files, "app/train.py")) == PINNED
    bounds = projects.by_project_for(Code(str(sandbox.folder / "app/train.py")), state.libraries["numpy"])
    assert ceiling_of(bounds).version in ("1.19.6", "2", "2.0")
