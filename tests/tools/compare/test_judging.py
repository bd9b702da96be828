from math import inf, nan

import pytest

from compat_shims._tools.compare.gaps import Tolerance
from compat_shims._tools.compare.judging import Judgement
from tests.tools.compare.made_up import draw, event, loss, quantity, recording


def judge(old, new, shaken=None):
    return Judgement(old, new, Tolerance(1e-4, 1e-6), shaken)


def trained(*weights, start=1.0):
    starts = [quantity("start", f"w{index}", start, id=index) for index in range(len(weights))]
    ends = [quantity("weight", f"w{index}", value, id=index) for index, value in enumerate(weights)]
    return recording(event(*starts, quantity("log", "loss", 1), *ends))


def predicted(given, result):
    return event(quantity("input", "x", given), quantity("result", "y", result), kind="predict", is_step=False)


@pytest.mark.parametrize(
    "value, verdict", [(2, "agree"), (2.0001, "agree"), (2.001, "differ"), (nan, "differ"), (inf, "differ")]
)
def test_the_tolerance_decides(value, verdict):
    assert judge(recording(loss(1), loss(2)), recording(loss(1), loss(value))).verdict == verdict


def test_the_first_difference_is_reported():
    found = judge(recording(loss(1), loss(2), loss(3)), recording(loss(1), loss(5, line=9), loss(9))).difference
    assert (found.step, found.event.line, found.pair[1].values[0]) == (2, 9, 5)


def test_huge_values_do_not_excuse_the_others():
    old, new = (recording(event(quantity("result", "y", -1e9, 1, value))) for value in (2, 3))
    assert judge(old, new).verdict == "differ"


def test_a_small_step_has_to_agree_by_its_own_size():
    assert judge(trained(1.00010), trained(1.00012)).verdict == "differ"


def test_a_result_keeps_its_shape():
    old, new = (recording(event(quantity("result", "y", 1, 2, shape=shape))) for shape in [(2,), (2, 1)])
    assert judge(old, new).verdict == "differ"


@pytest.mark.parametrize(
    "old, new",
    [
        (recording(loss(1)), recording()),
        (recording(loss(1)), recording(loss(1, kind="apply"))),
        (recording(loss(nan)), recording(loss(nan))),
        (recording(loss(1)), recording(loss(1), ending="failed")),
        (recording(event(quantity("weight", "w", 1))), recording(event(quantity("weight", "w", 1, 1)))),
        (recording(loss(1), predicted(1, 1)), recording(loss(1), digest="port")),
    ],
)
def test_what_was_not_compared_is_never_agreement(old, new):
    assert judge(old, new).verdict == "undecided"


def test_a_difference_before_a_crash_counts():
    assert judge(recording(loss(1)), recording(loss(2), ending="failed")).verdict == "differ"


@pytest.mark.parametrize("ending, verdict", [("finished", "differ"), ("stopped", "agree")])
def test_fewer_steps_differ_unless_the_run_was_stopped(ending, verdict):
    assert judge(recording(loss(1), loss(2), predicted(1, 1)), recording(loss(1), ending=ending)).verdict == verdict


def test_names_and_the_order_of_weights_do_not_matter():
    old = event(quantity("log", "acc", 0.5), quantity("weight", "a", 1), quantity("weight", "b", 2))
    new = event(quantity("log", "accuracy", 0.5), quantity("weight", "x", 2), quantity("weight", "y", 1))
    judgement = judge(recording(old), recording(new))
    assert (judgement.verdict, judgement.values) == ("agree", 3)


def test_results_may_not_change_places():
    one, two = quantity("result", "a", 1), quantity("result", "b", 2)
    assert judge(recording(event(one, two)), recording(event(two, one))).verdict == "differ"


def test_results_in_a_mapping_have_no_order():
    listed = recording(event(quantity("result", "[0]", 1), quantity("result", "[1]", 2)))
    for values, verdict in [([2], "agree"), ([3], "differ"), ([2, 2], "differ")]:
        keyed = event(quantity("result", "['accuracy']", *values), quantity("result", "['loss']", 1))
        assert judge(listed, recording(keyed)).verdict == verdict


def test_a_port_may_call_a_model_once_more():
    port = recording(predicted(0, 9), predicted(1, 2), predicted(3, 4), digest="port")
    assert judge(recording(predicted(1, 2), predicted(3, 4)), port).verdict == "agree"


@pytest.mark.parametrize("layers, first", [((1, 5, 6), "1"), ((0, 1, 5, 6), "2")])
def test_the_first_layer_that_differs_is_found(layers, first):
    def run(outputs, value):
        found = [quantity("layer", str(index), each) for index, each in enumerate(outputs)]
        return recording(event(*found, quantity("log", "loss", value)))

    assert judge(run((1, 2, 3), 1), run(layers, 2)).difference.layer[1].name == first


def test_another_output_for_inference_differs():
    old, new = (recording(event(quantity("layer", "head", each), quantity("log", "loss", 1))) for each in (1, 2))
    assert judge(old, new).difference.layer[1].name == "head"


@pytest.mark.parametrize("scale, verdict", [(0.11, "agree"), (0.2, "differ")])
def test_initial_weights_keep_their_scale(scale, verdict):
    assert judge(recording(loss(1), draws=[draw(0.1)]), recording(loss(1), draws=[draw(scale)])).verdict == verdict


@pytest.mark.parametrize("shaken, verdict", [(1.003, "agree"), (1.0020001, "differ")])
def test_a_weight_may_be_as_far_off_as_rounding_moves_it(shaken, verdict):
    assert judge(trained(2, 3, 1.001), trained(2, 3, 1.002), trained(2, 3, shaken)).verdict == verdict


def test_a_program_that_does_not_repeat_itself_is_undecided():
    assert judge(*(recording(loss(value)) for value in (1, 2, 3))).verdict == "undecided"
    assert judge(trained(2), trained(3), trained(4)).verdict == "undecided"
    assert judge(*(recording(predicted(*each)) for each in [(1, 1), (2, 2), (3, 2)])).verdict == "undecided"
