"""Seeded random programs, checked against a simple model of what each line should see."""

import random

import pytest

from compat_shims._library import Library
from compat_shims._runtime.eras.era import Bound, Era

# Each wraps a statement, and says whether a missing attribute inside it is being probed for.
CONTEXTS = [
    ("if True:\n{}", False),
    ("for _ in range(2):\n{}", False),
    ("with open(__file__):\n{}", False),
    ("try:\n{}\nexcept KeyError:\n    pass", False),
    ("try:\n{}\nfinally:\n    pass", False),
    ("try:\n{}\nexcept AttributeError:\n    pass", True),
    ("try:\n{}\nexcept (OSError, AttributeError):\n    pass", True),
]


def random_lookup(rng, number):
    text, is_probe = f"seen.add({number} * fakelib.many_{number}() // 2)", False
    for context, probes in rng.choices(CONTEXTS, k=rng.randrange(4)):
        text = context.format("\n".join("    " + line for line in text.splitlines()))
        is_probe = is_probe or probes
    return text + "\n", is_probe


@pytest.mark.parametrize("has_source", [True, False])
@pytest.mark.parametrize("seed", range(3))
def test_exactly_the_unguarded_lookups_are_served_and_logged(fake, seed, has_source):
    rng = random.Random(seed)
    # Past 256 names the bytecode needs EXTENDED_ARG.
    lookups = [random_lookup(rng, number) for number in range(300)]
    expected = [number for number, (_, is_probe) in enumerate(lookups) if not is_probe]
    body = "".join(text for text, _ in lookups)
    done = fake.run(
        "import shims_on, compat_shims, fakelib\nseen = set()\n"
        + (body if has_source else f"exec({body!r})\n")
        + "print(sorted(seen), len(compat_shims.report()))"
    )
    assert done.stdout == f"{expected} {len(expected)}\n"


@pytest.mark.parametrize("seed", range(3))
def test_any_order_of_switching_leaves_the_library_as_it_was(fake, seed):
    steps = ["compat_shims.install()", "compat_shims.uninstall()", "compat_shims.install(); fakelib.old_name"]
    steps += ["compat_shims.install(); import fakelib.engine.core", "compat_shims.install(skip=['fakelib.Model'])"]
    fake.run(
        "import fakelib\n"
        "snapshot = lambda: [(type(x), dict(vars(x))) for x in (fakelib, fakelib.maths, fakelib.Model)]\n"
        "before = snapshot()\nimport shims_on, compat_shims\nfakelib.many_1\n"
        + "\n".join(random.Random(seed).choices(steps, k=30))
        + "\ncompat_shims.uninstall()\nassert snapshot() == before"
    )


def test_an_era_is_never_on_both_sides_and_ignores_the_order_of_evidence():
    rng, library = random.Random(0), Library("fakelib", "Fakelib", version="3.0")
    releases = ["1.0", "1.5", "1.15", "2.0", "2.3", "2.11", "3.0"]
    for _ in range(500):
        bounds = [Bound(rng.choice(releases), rng.random() < 0.5, "", 0, "") for _ in range(rng.randrange(5))]
        era, shuffled = Era(library, bounds), Era(library, rng.sample(bounds, len(bounds)))
        for release in releases:
            sides = [era.precedes(release), era.follows(release), era.straddles(release)]
            assert sum(sides) <= 1
            assert sides == [shuffled.precedes(release), shuffled.follows(release), shuffled.straddles(release)]
