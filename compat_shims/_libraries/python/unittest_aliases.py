"""The second names of unittest's assertions, and the functions that stood for a loader's methods."""

import ast
from typing import TYPE_CHECKING, Any, Iterator, List, Tuple

from compat_shims.shim import Alias, Fallback, Hazard, Rewrite
from compat_shims.toolkit import SHIM, UNKNOWN, is_running, text_in

if TYPE_CHECKING:
    from compat_shims.checking import Draft, Edit, Finding, Subject

_SUCCESSORS = {
    "assertEqual": "assertEquals failUnlessEqual",
    "assertNotEqual": "assertNotEquals failIfEqual",
    "assertAlmostEqual": "assertAlmostEquals failUnlessAlmostEqual",
    "assertNotAlmostEqual": "assertNotAlmostEquals failIfAlmostEqual",
    "assertTrue": "assert_ failUnless",
    "assertFalse": "failIf",
    "assertRaises": "failUnlessRaises",
    "assertRaisesRegex": "assertRaisesRegexp",
    "assertRegex": "assertRegexpMatches",
    "assertNotRegex": "assertNotRegexpMatches",
}
_AS_BY_DEFAULT: Any = object()


def assert_dict_contains_subset(self: Any, subset: Any, dictionary: Any, msg: Any = None) -> None:
    self.assertDictEqual(dict(subset.items()), {key: dictionary[key] for key in subset if key in dictionary}, msg)


def _loader(prefix: str, order: Any, suite_class: Any = None, patterns: Any = None) -> Any:
    import unittest

    loader = unittest.TestLoader()
    loader.testMethodPrefix, loader.testNamePatterns = prefix, patterns
    loader.suiteClass = suite_class or loader.suiteClass
    if order is not _AS_BY_DEFAULT:
        loader.sortTestMethodsUsing = order
    return loader


def make_suite(
    testCaseClass: Any, prefix: str = "test", sortUsing: Any = _AS_BY_DEFAULT, suiteClass: Any = None
) -> Any:
    return _loader(prefix, sortUsing, suiteClass).loadTestsFromTestCase(testCaseClass)


def find_cases(module: Any, prefix: str = "test", sortUsing: Any = _AS_BY_DEFAULT, suiteClass: Any = None) -> Any:
    return _loader(prefix, sortUsing, suiteClass).loadTestsFromModule(module)


def case_names(testCaseClass: Any, prefix: str, sortUsing: Any = _AS_BY_DEFAULT, testNamePatterns: Any = None) -> Any:
    return _loader(prefix, sortUsing, patterns=testNamePatterns).getTestCaseNames(testCaseClass)


def _old_assertions(subject: "Subject") -> Iterator[Tuple[ast.Attribute, str]]:
    for new, olds in _SUCCESSORS.items() if is_running("python", ">=3.12") else ():
        for old in (name for name in olds.split() if name not in subject.facts.defined):
            for node in subject.facts.attributes.get(old, ()):
                if getattr(node.value, "id", "") == "self" and subject.program_mentions(["TestCase"]):
                    yield node, new


def _named_in_strings(subject: "Subject") -> Iterator[Tuple[ast.AST, str]]:
    """A test may fetch its assertions by name."""
    if is_running("python", ">=3.12") and subject.code.mentions("getattr(self") and subject.code.mentions("TestCase"):
        olds = {old for each in _SUCCESSORS.values() for old in each.split()} - subject.facts.defined
        for node in subject.nodes:
            yield from ((node, word) for word in text_in(node).split()[:1] if word in olds)


def find(subject: "Subject") -> Iterator["Finding"]:
    for node, new in _old_assertions(subject):
        shim = subject.entry("unittest.TestCase." + node.attr)
        yield subject.finding(node, SHIM, "." + node.attr, f"Python 3.12 removed {node.attr}.", shim, "write " + new)
    for string, old in _named_in_strings(subject):
        message = f"If this string names an assertion: Python 3.12 removed {old}."
        yield subject.finding(string, UNKNOWN, old, message, subject.entry("unittest.TestCase." + old))


def rename(subject: "Subject", draft: "Draft") -> Iterator[List["Edit"]]:
    for node, new in _old_assertions(subject):
        with draft.attempt():
            yield [draft.attribute_renamed(node, new)]


SHIMS = [
    Hazard("python", find),
    Rewrite("python", rename),
    *(
        Alias("unittest.TestCase." + old, "unittest.TestCase." + new, removed="3.12")
        for new, olds in _SUCCESSORS.items()
        for old in olds.split()
    ),
    Fallback(
        "unittest.TestCase.assertDictContainsSubset",
        assert_dict_contains_subset,
        removed="3.12",
        fix="write assertEqual(dictionary, dictionary | subset)",
    ),
    Alias("unittest._TextTestResult", "unittest.TextTestResult", removed="3.12"),
    Fallback("unittest.makeSuite", make_suite, removed="3.13", fix="use TestLoader.loadTestsFromTestCase"),
    Fallback("unittest.findTestCases", find_cases, removed="3.13", fix="use TestLoader.loadTestsFromModule"),
    Fallback("unittest.getTestCaseNames", case_names, removed="3.13", fix="use TestLoader.getTestCaseNames"),
]
