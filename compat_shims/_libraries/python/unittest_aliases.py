"""The second names of unittest's assertions, and the functions that stood for a loader's methods."""

from typing import Any

from compat_shims.shim import Alias, Fallback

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


SHIMS = [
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
