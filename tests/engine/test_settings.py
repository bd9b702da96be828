import pytest

START = "import shims_on, compat_shims, fakelib\n"


@pytest.mark.parametrize("setting", ["skip=['fakelib.old_name']", "skip=['fakelib']", "only=['fakelib.rough']"])
def test_an_unselected_shim_is_not_served(fake, setting):
    done = fake.run(f"{START}compat_shims.install({setting})\nfakelib.old_name", status=1)
    assert "has no attribute 'old_name'" in done.stderr and "compat_shims:" not in done.stderr


def test_only_serves_what_it_names(fake):
    fake.run(f"{START}compat_shims.install(only=['fakelib.old_name'])\nassert fakelib.old_name() == 2")


def test_off_overrules_install(fake):
    assert "has no attribute" in fake.run(START + "fakelib.old_name", status=1, COMPAT_SHIMS="off").stderr


def test_strict_serves_the_exact_and_refuses_the_rest(fake):
    done = fake.run(START + "print(fakelib.old_name())\nfakelib.rough", status=1, COMPAT_SHIMS="strict")
    assert done.stdout == "2\n" and "Strict mode refuses" in done.stderr


def test_skip_in_the_environment(sandbox):
    code = "import compat_shims, os\nos.environ['COLAB_TPU_ADDR']"
    assert "KeyError" in sandbox.run(code, status=1, COMPAT_SHIMS_SKIP="COLAB_TPU_ADDR").stderr


@pytest.mark.parametrize(
    "variables, nearest",
    [
        ({"COMPAT_SHIMS": "strcit"}, "'strict'"),
        ({"COMPAT_SHIMS_SKIPP": "x"}, "'COMPAT_SHIMS_SKIP'"),
        ({"COMPAT_SHIMS_SKIP": "tf.distribute.TPUStratgy"}, "'tf.distribute.TPUStrategy'"),
        ({"COMPAT_SHIMS_ERAS": "kerass<2"}, "'keras'"),
    ],
)
def test_an_unknown_setting_names_the_nearest(sandbox, variables, nearest):
    assert "The nearest is " + nearest in sandbox.run("import compat_shims", status=1, **variables).stderr


def test_a_bad_setting_changes_nothing(fake):
    fake.run(f"""
        {START}
        try:
            compat_shims.install(skip=["fakelib.old_nam"])
        except ValueError as error:
            assert "fakelib.old_name" in str(error)
        else:
            raise SystemExit("accepted")
        assert fakelib.old_name() == 2
    """)
