import json

import pytest


def distribution(sandbox, name, version, files, requires=()):
    """Install files as pip would, with a RECORD."""
    for path, text in files.items():
        sandbox.install(path, text)
    info = f"{name.replace('-', '_')}-{version}.dist-info"
    lines = [f"Name: {name}", f"Version: {version}", *("Requires-Dist: " + each for each in requires)]
    sandbox.install(info + "/METADATA", "\n".join(lines) + "\n")
    sandbox.install(info + "/RECORD", "".join(f"{path},,{len(text)}\n" for path, text in files.items()))


def library(sandbox, name, version, package=None, body="", **more):
    distribution(
        sandbox, name, version, {f"{package or name}/__init__.py": f"__version__ = {version!r}\n{body}"}, **more
    )


def findings(sandbox, *options, status=1):
    return json.loads(sandbox.command("doctor", "--json", *options, status=status).stdout)["findings"]


def test_a_healthy_environment_says_what_would_load(sandbox):
    library(sandbox, "h5py", "3.8.0")
    text = sandbox.command("doctor").stdout
    assert f"3.8.0      {sandbox.installed}/h5py/__init__.py" in text and "No findings." in text


def test_misfits_come_from_the_catalog_and_from_metadata(sandbox):
    library(sandbox, "h5py", "3.8.0")
    library(sandbox, "numpy", "2.1.0")
    library(sandbox, "keras", "2.2.4", requires=["numpy<2", "h5py>9; extra == 'tests'"])
    assert sorted(each["message"].split()[3] for each in findings(sandbox)) == ["h5py<3,", "numpy<2,"]


@pytest.mark.parametrize(
    "haiku, jax, pin",
    [("0.0.9", "0.4.23", "<0.4.14"), ("0.0.13", "0.6.2", "<0.6,>0.3.20"), ("0.0.17", "0.4.23", ">0.4.26")],
)
def test_a_haiku_is_told_which_jax_it_needs(sandbox, haiku, jax, pin):
    library(sandbox, "dm-haiku", haiku, "haiku")
    library(sandbox, "jax", jax)
    [finding] = findings(sandbox)
    assert f"needs jax{pin}, not {jax}" in finding["message"]


@pytest.mark.parametrize(
    "body, words",
    [
        ("import os; os.abort()", "SIGABRT"),
        ("import time; time.sleep(600)", "no answer within 8 seconds"),
        ("raise OSError('libhdf5 is missing')", "libhdf5 is missing"),
    ],
)
def test_a_library_that_cannot_be_imported_is_a_finding(sandbox, body, words):
    library(sandbox, "h5py", "3.8.0", body=body)
    [finding] = findings(sandbox, "--timeout", "8")
    assert words in finding["message"] and finding["command"]


def overlap(sandbox):
    library(sandbox, "tensorflow-cpu", "2.13.0", "tensorflow", "config = 1")
    library(sandbox, "tensorflow-gpu", "2.3.0", "tensorflow")
    return ["tensorflow-cpu 2.13.0 and tensorflow-gpu 2.3.0", "pip uninstall -y tensorflow-cpu tensorflow-gpu"]


def overlap_that_patches_would_let_load(sandbox):
    words = overlap(sandbox)
    library(sandbox, "tensorflow-gpu", "2.3.0", "tensorflow", "import os\nconfig = os.environ['COLAB_TPU_ADDR']")
    return words


def gutted(sandbox):
    distribution(sandbox, "tensorflow-cpu", "2.13.0", {"tensorflow/__init__.py": "", "tensorflow/rest.py": ""})
    (sandbox.installed / "tensorflow" / "__init__.py").unlink()
    return ["is damaged", "--force-reinstall --no-deps tensorflow-cpu==2.13.0"]


def hidden_by_a_file(sandbox):
    library(sandbox, "tensorflow", "2.13.0")
    sandbox.write("tensorflow.py")
    return ["hides the installed tensorflow 2.13.0", "my_tensorflow.py"]


def hidden_by_a_package(sandbox):
    library(sandbox, "tensorflow", "2.13.0")
    sandbox.write("tensorflow/__init__.py")
    return ["hides the installed tensorflow 2.13.0", "my_tensorflow"]


def only_a_folder(sandbox):
    sandbox.write("tensorflow/notes.txt")
    return ["TensorFlow is not installed", "pip install tensorflow"]


@pytest.mark.parametrize(
    "damage",
    [overlap, overlap_that_patches_would_let_load, gutted, hidden_by_a_file, hidden_by_a_package, only_a_folder],
)
def test_damage_is_named_by_the_doctor_and_in_the_programs_own_error(sandbox, damage):
    words = damage(sandbox)
    [finding] = findings(sandbox)
    error = sandbox.run("import compat_shims\nimport tensorflow as tf\ntf.config", status=1).stderr.splitlines()[-1]
    for word in words:
        assert word in f"{finding['message']} {finding['command']}" and word in error
