"""Every public part of three old Keras libraries gives, under the shims, what it gave at home.

`DIFFERENTIAL_STACK` names another stack than `today`, and `DIFFERENTIAL_ONLY` is a pattern for the cases to run.
"""

import os
import re

import pytest

from tests.differential import homes
from tests.differential.comparing import Verdict, agree, unaccounted_names
from tests.differential.known import ERROR, LEFT, Known
from tests.differential.unprobed import UNPROBED
from tests.support import stacks

each_home = pytest.mark.parametrize("home", homes.HOMES.values(), ids=list(homes.HOMES))


@pytest.mark.stack
@pytest.mark.parametrize(
    "home",
    # tf.keras 1.15 lies between the other two.
    [pytest.param(home, id=name, marks=[pytest.mark.slow] * (name == "tf115")) for name, home in homes.HOMES.items()],
)
@pytest.mark.parametrize(
    "cases, eagerly",
    [
        pytest.param("^[^=]*$", True, id="main"),
        pytest.param("=", True, id="one-argument", marks=pytest.mark.slow),
        pytest.param("", False, id="traced", marks=pytest.mark.slow),
    ],
)
def test_the_differences_are_the_known_ones(home, cases, eagerly):
    only = os.environ.get("DIFFERENTIAL_ONLY", cases)
    answer = homes.run_shimmed(home, stacks.interpreter(os.environ.get("DIFFERENTIAL_STACK", "today")), only, eagerly)
    problems = Verdict(home, homes.recorded(home), answer, only).problems
    assert not problems, "\n".join(problems)


@each_home
def test_each_public_name_has_a_case_or_a_reason(home):
    assert not unaccounted_names(homes.recorded(home))


def test_each_reason_is_for_some_public_name():
    names = [name for home in homes.HOMES.values() for name in homes.recorded(home)["names"]]
    assert not [pattern for pattern in UNPROBED if not any(re.fullmatch(pattern, name) for name in names)]


def test_digests_agree_only_within_their_margin():
    assert agree(["4x4", 1.0, 0.5, 0.0], ["4x4", 1.0001, 0.5, 1e-5])
    assert not agree(["4x4", 1.0, 0.5, 0.0], ["4x4", 1.0, 0.501, 0.0])
    assert not agree(["4x4", 1.0, 0.5, 0.0], ["16", 1.0, 0.5, 0.0])
    assert not agree(["", 1.0], ["", "nan"])
    assert agree(["~10000", 1.0, 0.0], ["~10000", 1.03, -0.02])
    assert not agree(["~10000", 1.0, 0.0], ["~10000", 1.14, 0.0])


@pytest.mark.parametrize(
    "here, how, warned, problem",
    [
        ("old", None, "", None),
        ("new", None, "", "but at home old"),
        ("new", LEFT, "", None),
        ("old", LEFT, "", "is listed as a difference, and is none"),
        ("new", ERROR, "", "but at home old"),
        ({"error": "refused"}, ERROR, "", None),
        ({"error": "refused"}, LEFT, "", "refused"),
        ("new", "the scale", "the scale", None),
        ("new", "the scale", "something else", "there was no warning"),
    ],
)
def test_the_table_is_checked_both_ways(here, how, warned, problem):
    values = {"cases": {"layers.A/default": {"output": "old"}}}
    answer = {"cases": {"layers.A/default": {"output": here}}, "engine": "keras 3"}
    answer["log"] = [{"event": "warned", "name": warned}]
    table = [Known("tf215", how, "", "layers.A/.*")] if how else []
    problems = Verdict(homes.HOMES["tf215"], values, answer, table=table).problems
    assert problem in problems[0] if problem else not problems
