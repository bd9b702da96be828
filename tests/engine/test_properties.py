"""Seeded random programs, checked against a simple model of what each line should see."""

import json
import random

import pytest

from compat_shims._engine.dating.bounds import Bound, Rank
from compat_shims._engine.dating.era import Era
from compat_shims._engine.model.library import Library
from tests.support import clutter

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


RELEASES = ["1.0", "1.5", "1.15", "2.0", "2.3", "2.11", "3.0"]
LIBRARY = Library("fakelib", "Fakelib", version="3.0", modern_since="3.0")


def random_bounds(rng, ranks=tuple(Rank)):
    return [
        Bound(rng.choice(RELEASES), rng.random() < 0.5, "", 0, "", rng.choice(ranks), rng.random() < 0.8)
        for _ in range(rng.randrange(6))
    ]


def test_an_era_is_never_on_both_sides_and_ignores_the_order_of_evidence():
    rng = random.Random(0)
    for _ in range(3000):
        bounds = random_bounds(rng)
        era, shuffled = Era(LIBRARY, bounds), Era(LIBRARY, rng.sample(bounds, len(bounds)))
        for release in RELEASES:
            sides = [era.precedes(release), era.follows(release), era.is_unsure_of(release)]
            assert not (sides[0] and any(sides[1:])), bounds
            assert sides == [shuffled.precedes(release), shuffled.follows(release), shuffled.is_unsure_of(release)]


def test_hints_never_make_code_old_and_nothing_below_a_statement_outweighs_modern_proof():
    rng = random.Random(1)
    for _ in range(1000):
        assert Era(LIBRARY, random_bounds(rng, [Rank.HINT])).interval() == (None, None)
        others = random_bounds(rng, [Rank.HINT, Rank.DECLARED, Rank.PROOF])
        assert not Era(LIBRARY, [*others, Bound("3.0", False, "", 0, "")]).is_old()


@pytest.mark.parametrize("seed", range(12))
def test_dead_code_look_alikes_and_unused_files_do_not_move_the_verdict(fake, seed):
    rng = random.Random(seed)
    evidence, shown = rng.choice([("", "0.25"), ("fakelib.maths.modern()", "0.25"), ("fakelib.many_9", "0.75")])
    files = {
        "main.py": f"import shims_on, fakelib\nfrom app import net\n{evidence}\nmodel = fakelib.Model()\nmodel.fit()\n",
        "app/__init__.py": "",
        "app/net.py": "import fakelib\n\ndef show():\n    print(fakelib.maths.keep(0.75))\n",
    }
    outcomes = []
    for version in (files, clutter.added_to(files, rng, clutter.FAKELIB)):
        for name, text in version.items():
            fake.write(name, text + "net.show()\n" * (name == "main.py"))
        done = fake.call("main.py")
        [verdict] = json.loads(fake.command("explain", "--json", "main.py").stdout)["verdicts"]
        outcomes.append((done.stdout, done.stderr.count("compat_shims:"), verdict["era"], verdict["age"]))
    assert outcomes[0] == outcomes[1] and outcomes[0][0].strip() == shown
