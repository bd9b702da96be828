def test_an_old_keyword_is_renamed_and_the_class_stays_itself(fake):
    done = fake.run("""
        import copy, inspect, pickle
        import shims_on, fakelib

        model = fakelib.Model(lr=3)
        assert type(model) is fakelib.Model and model.learning_rate == 3
        assert list(inspect.signature(fakelib.Model).parameters) == ["learning_rate"]
        assert pickle.loads(pickle.dumps(model)).learning_rate == copy.deepcopy(model).learning_rate == 3
        assert pickle.loads(pickle.dumps(fakelib.scale)) is fakelib.scale
    """)
    assert "main.py:4 needs fakelib.Model adapted" in done.stderr


def test_the_new_keyword_logs_nothing(fake):
    assert fake.run("import shims_on, fakelib\nfakelib.Model(learning_rate=3)").stderr == ""


def test_both_keywords_are_refused(fake):
    done = fake.run("import shims_on, fakelib\nfakelib.Model(lr=1, learning_rate=3)", status=1)
    assert "got both lr= and its new name" in done.stderr


def test_a_broken_adapter_lets_the_call_through(fake):
    done = fake.run("import shims_on, fakelib\nassert fakelib.scale(2, 3) == 6")
    assert "the shim for fakelib.scale failed" in done.stderr


def test_strict_mode_stops_at_a_broken_shim(fake):
    for use in ("fakelib.scale(2, 3)", "fakelib.broken"):
        done = fake.run("import shims_on, fakelib\n" + use, status=1, COMPAT_SHIMS="strict")
        assert "strict mode does not go on without it: ZeroDivisionError" in done.stderr.splitlines()[-1]


def test_a_librarys_warning_keeps_its_file_and_line(fake):
    fake.install(
        "fakelib/__init__.py",
        """
        import warnings
        __version__ = "2.0"

        class Model:
            def __init__(self, learning_rate=1):
                warnings.warn("too fast", stacklevel=2)
        """,
    )
    assert (
        fake.run("import shims_on, fakelib\nfakelib.Model()")
        .stderr.splitlines()[0]
        .endswith("main.py:2: UserWarning: too fast")
    )


def test_a_silent_change_says_so_if_the_private_method_that_it_needs_is_gone(fake):
    program = """
        import shims_on, compat_shims, fakelib
        from compat_shims.shim import Adapt
        compat_shims.register(Adapt("fakelib.Model._gone", print, changed="2.0", silent=True, for_old_code=True))
        assert fakelib.Model().fit() == 1
    """
    assert fake.run(program).stderr == ""
    logged = fake.run(program + "    fakelib.many_1").stderr
    assert "the shim for fakelib.Model._gone failed" in logged and "Fakelib has no Model._gone" in logged
