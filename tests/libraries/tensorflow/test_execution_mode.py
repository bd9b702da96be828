import ast
from textwrap import dedent

import pytest

from compat_shims._libraries.tensorflow.execution_mode import needs, survey
from compat_shims.toolkit import Code


def test_a_span_ends_with_the_body_and_leaves_out_the_else():
    text = """\
        if __name__ == "__main__":
            run(
                1,
            )
        else:
            other()
    """
    assert needs.span(ast.parse(dedent(text)).body[0]) == (1, 4)


@pytest.mark.parametrize(
    "call, expected",
    [
        ("sess.run(loss)", True),
        ("s.run(loss)", True),
        ("sess.run(tf.global_variables_initializer())", False),
        ("app.run(main)", False),
        ("loss.eval()", True),
        ("loss.eval({x: 1})", True),
        ("frame.eval('a + b')", False),
    ],
)
def test_which_calls_have_a_session_compute_something(call, expected):
    assert needs._is_fetch(ast.parse(call).body[0].value) == expected


def test_a_line_that_is_sure_to_run_is_cited_before_an_earlier_one():
    code = Code("/project/train.py")
    in_function = needs.Line(code, 3, "uses tf.Session", certain=False)
    at_top = needs.Line(code, 9, "uses tf.placeholder", certain=True)
    assert str(survey.best([None, in_function, at_top])) == "train.py:9 uses tf.placeholder"
    assert survey.best([None, in_function]) == in_function
    assert survey.best([None]) is None
