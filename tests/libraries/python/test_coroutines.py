import asyncio
from contextlib import closing

from compat_shims._libraries.python.coroutines import coroutine


def test_a_generator_runs_as_a_native_coroutine():
    @coroutine
    def doubled(x):
        return 2 * (yield from asyncio.sleep(0, x))

    with closing(asyncio.new_event_loop()) as loop:
        assert loop.run_until_complete(doubled(4)) == 8
        assert loop.run_until_complete(coroutine(abs)(-3)) == 3
