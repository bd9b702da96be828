import json
import sys

import pytest


def test_activation_imports_nothing_heavy(sandbox):
    done = sandbox.run("""
        import sys
        before = set(sys.modules)
        import compat_shims
        print(*(name for name in set(sys.modules) - before if not name.startswith("compat_shims")))
        assert not [name for name in sys.modules if name.startswith("compat_shims._libraries.")]
    """)
    assert set(done.stdout.split()) <= {"_thread"}


def test_the_real_loader_stays_and_reload_works(fake):
    fake.run("""
        import importlib, importlib.machinery, sys
        import shims_on, compat_shims, fakelib

        for _ in range(2):
            assert type(fakelib.__spec__.loader) is type(fakelib.__loader__) is importlib.machinery.SourceFileLoader
            assert fakelib.old_name is fakelib.new_name and fakelib.Model(lr=2).learning_rate == 2
            importlib.reload(fakelib)
            importlib.reload(compat_shims)
        assert sum(type(finder).__name__ == "Finder" for finder in sys.meta_path) == 1
    """)


def test_threads_share_one_record(fake):
    done = fake.run("""
        import shims_on, compat_shims
        from concurrent.futures import ThreadPoolExecutor

        def work(number):
            import fakelib
            return fakelib.old_name(number)

        assert list(ThreadPoolExecutor(8).map(work, range(64))) == list(range(0, 128, 2))
        assert len(compat_shims.report()) == 1
    """)
    assert done.stderr.count("compat_shims:") == 1


@pytest.mark.parametrize("method", ["fork", "spawn", "forkserver"])
def test_workers_get_the_shims_and_the_settings(sandbox, method):
    sandbox.write(
        "job.py",
        """
        import sys

        def settings(_):
            return vars(sys.modules["compat_shims._engine.process.state"].session.settings)
        """,
    )
    sandbox.run(f"""
        import multiprocessing, job

        if __name__ == "__main__":
            import compat_shims
            compat_shims.install(strict=True, skip=["COLAB_TPU_ADDR"])
            with multiprocessing.get_context({method!r}).Pool(1) as pool:
                assert pool.map(job.settings, [0]) == [job.settings(0)]
    """)


def test_uninstall_undoes_and_says_what_it_cannot(fake):
    done = fake.run(
        """
        import os, sys, types
        import fakelib
        finders, init, data = list(sys.meta_path), fakelib.Model.__init__, os.environ._data
        import shims_on, compat_shims
        import fakelib.engine.core

        assert "fakelib.engine.core" in compat_shims.uninstall()[-1]
        assert sys.meta_path[: len(finders)] == finders and os.environ._data is data
        assert fakelib.Model.__init__ is init and "fit_twice" not in vars(fakelib.Model)
        assert type(fakelib) is types.ModuleType and "fakelib.engine.core" not in sys.modules
        compat_shims.install()
        assert fakelib.old_name() == 2
        compat_shims.uninstall()
        fakelib.old_name
    """,
        status=1,
    )
    assert "has no attribute 'old_name'" in done.stderr.splitlines()[-1]


def test_report_is_the_log_as_data(fake):
    done = fake.run(
        "import json, shims_on, compat_shims, fakelib\nfakelib.rough\nprint(json.dumps(compat_shims.report()))"
    )
    [record] = json.loads(done.stdout)
    assert record["message"] in done.stderr
    assert (record["id"], record["kind"], record["fidelity"]) == ("fakelib.rough", "fallback", "approximate")
    assert (record["library"], record["version"], record["line"]) == ("fakelib", "2.0.0rc1", 2)


def test_hundreds_of_aliases_make_a_record_each_but_a_short_console(fake):
    uses = "".join(f"fakelib.many_{number}\n" for number in range(300))
    done = fake.run(f"import shims_on, compat_shims, fakelib\n{uses}fakelib.rough\nprint(len(compat_shims.report()))")
    assert done.stdout == "301\n"
    assert len(done.stderr.splitlines()) < 18 and "295 more exact patches" in done.stderr
    assert "It ignores the sign." in done.stderr
    fake.run(f"import logging, shims_on, fakelib\nlogging.basicConfig(filename='log')\n{uses}")
    assert (fake.folder / "log").read_text().count("WARNING:compat_shims") == 300


def test_the_console_gets_what_needs_a_decision_and_the_logger_gets_everything(fake):
    done = fake.run("""
        import logging, shims_on, compat_shims, fakelib
        from compat_shims import shim, toolkit

        def noted(call):
            call.note(f"It was given {call.args[0]}.", because="The code is old.")
            return call.proceed()

        def roughly(call):
            call.note(f"It rounded {call.args[0]}.", fidelity="approximate")
            return call.proceed()

        compat_shims.register(shim.Adapt("fakelib.new_name", noted), shim.Adapt("fakelib.maths.keep", roughly))
        logging.basicConfig(handlers=[logging.StreamHandler(), logging.FileHandler("log")])
        for number in range(40):
            fakelib.new_name(number), fakelib.maths.keep(number)
        fakelib.rough
        print(len(compat_shims.report()))
    """)
    assert done.stdout == "81\n" and (fake.folder / "log").read_text().count("WARNING:compat_shims") == 81
    assert (done.stderr.count("It was given"), done.stderr.count("It rounded")) == (5, 3)
    assert "It ignores the sign." in done.stderr
    assert done.stderr.splitlines()[-4:-1] == [
        "compat_shims: 35 more exact patches were used: fakelib.new_name.",
        "  The code is old.",
        "  These may change the results, and are explained above: fakelib.maths.keep (40 records), fakelib.rough.",
    ]


def test_the_console_may_be_an_object_that_only_writes(fake):
    uses = "".join(f"fakelib.many_{number}\n" for number in range(10))
    stream = "sys.stderr = types.SimpleNamespace(write=sys.stdout.write, flush=sys.stdout.flush)"
    done = fake.run(f"import sys, types, shims_on, fakelib\n{stream}\n{uses}")
    assert "5 more exact patches" in done.stdout


def test_registered_shims_work_for_any_library(fake):
    fake.run("""
        import compat_shims, fakelib, sys
        from compat_shims.shim import Adapt, Alias

        def doubled(call):
            call.note("Doubling.")
            return 2 * call.proceed()

        compat_shims.register(Alias("fakelib.mine", "fakelib.new_name"), Adapt("fakelib.scale", doubled))
        assert fakelib.mine is fakelib.new_name and fakelib.scale(2) == 4
        assert compat_shims.report()[-1]["line"] == sys._getframe().f_lineno - 1
    """)


def test_entry_points_add_catalogs_and_a_broken_one_is_contained(fake):
    fake.install("theirs.py", "from compat_shims.shim import Alias\nSHIMS = [Alias('fakelib.x', 'fakelib.new_name')]")
    fake.install("theirs-1.dist-info/METADATA", "Name: theirs\nVersion: 1\n")
    fake.install("theirs-1.dist-info/entry_points.txt", "[compat_shims.catalogs]\na = nowhere:X\nb = theirs:SHIMS\n")
    done = fake.run("import compat_shims, fakelib\nassert fakelib.x() == 2")
    assert "the catalog nowhere:X failed" in done.stderr


@pytest.mark.skipif(sys.version_info < (3, 11), reason="a frame can be dropped from a traceback only from 3.11 on")
def test_our_frames_stay_out_of_tracebacks(fake):
    for mistake in ("fakelib.nonsense", "fakelib.Model(1, 2, 3)", "fakelib.Model().nonsense"):
        assert "compat_shims" not in fake.run(f"import shims_on, fakelib\n{mistake}", status=1).stderr
