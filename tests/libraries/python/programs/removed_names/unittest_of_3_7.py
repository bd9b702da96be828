# stack: today python313
# reference: tf115
# fails: has no attribute 'assertEquals'
"""unittest's old names pass and fail as they did, and leave no trace for code that looks a test case over."""
import sys
import unittest

PASSING_AND_FAILING = {
    "assertEquals failUnlessEqual": [(1, 1), (1, 2)],
    "assertNotEquals failIfEqual": [(1, 2), (1, 1)],
    "assertAlmostEquals failUnlessAlmostEqual": [(1, 1.01, 1), (1, 1.01)],
    "assertNotAlmostEquals failIfAlmostEqual": [(1, 1.01), (1, 1.01, 1)],
    "assert_ failUnless": [(1,), (0,)],
    "failIf": [(0,), (1,)],
    "failUnlessRaises": [(ValueError, int, "a"), (ValueError, int, "1")],
    "assertRaisesRegexp": [(ValueError, "literal", int, "a"), (ValueError, "other", int, "a")],
    "assertRegexpMatches": [("ab", "b$"), ("ab", "a$")],
    "assertNotRegexpMatches": [("ab", "a$"), ("ab", "b$")],
    "assertDictContainsSubset": [({1: 2}, {1: 2, 3: 4}), ({1: 2, 5: 6}, {1: 2, 3: 4})],
}


class Settings:
    def __getattr__(self, name):
        if name == "colour":
            return "red"
        raise AttributeError(name)


class Old(unittest.TestCase):
    @property
    def broken(self):
        return (1).absent

    def test_assertions(self):
        self.assertEquals(1, 1)
        for names, (passing, failing) in PASSING_AND_FAILING.items():
            for name in names.split():
                method = getattr(self, name)
                method(*passing)
                self.assertRaises(AssertionError, method, *failing)

    def test_other_lookups(self):
        self.assertRaisesRegex(AttributeError, "'int' object has no attribute 'absent'", lambda: self.broken)
        self.assertRaisesRegex(AttributeError, "'Old' object has no attribute 'absent'", lambda: self.absent)
        self.assertEqual(hasattr(self, "assertEquals"), sys.version_info < (3, 12))
        self.assertTrue(all(hasattr(Old, name) for name in dir(Old)))

    def check_only_on_request(self):
        self.fail()


class Mixed(unittest.TestCase, Settings):
    def test_mixin(self):
        self.assertEquals(self.colour, "red")


assert unittest.getTestCaseNames(Old, "check") == ["check_only_on_request"]
assert unittest.makeSuite(Old).countTestCases() == 2
result = unittest.TextTestRunner().run(unittest.findTestCases(sys.modules[__name__]))
assert result.wasSuccessful() and result.testsRun == 3
