"""Entries for what the installed version has, but does otherwise."""

from typing import Any, Mapping, Optional, Sequence, Tuple

from compat_shims._engine.model.entries import Implementation, Scoped, Shim


class Adapt(Shim):
    """The function, method or class exists, but its arguments or meaning changed in the release `changed`.

    renamed        old keywords and their new names
    use            a function that takes each call; see docs/extending.md
    versions       the installed versions to wrap, by default all from `changed` on
    wraps          the function's dotted name, if that is not the ID
    keywords       the old keywords that `use` deals with, so that the scanner can find such calls
    dropped        more such keywords, which changed no result, so that `fix` removes them
    silent         without us the call raises nothing, and computes something else
    mentioning     the scanner reports a silent change only in a program that has one of these words
    concerns       and only for a call that `concerns(subject, call)` accepts
    for_old_code   wrap only once code that may predate `changed` has been seen
    armed_by       wrap only once the shim with this ID has been used
    or_after       with `for_old_code`, wrap also once the shim with this ID has been used
    """

    kind = "adapt"

    def __init__(
        self,
        id: str,
        use: Optional[Implementation] = None,
        *,
        renamed: Optional[Mapping[str, str]] = None,
        changed: Optional[str] = None,
        versions: Optional[str] = None,
        wraps: Optional[str] = None,
        keywords: Sequence[str] = (),
        dropped: Sequence[str] = (),
        silent: bool = False,
        mentioning: Sequence[str] = (),
        concerns: Optional[Implementation] = None,
        for_old_code: bool = False,
        armed_by: Optional[str] = None,
        or_after: Optional[str] = None,
        **common: Any,
    ) -> None:
        super().__init__(id, **common)
        if use is None and not renamed:
            raise ValueError(f"{id}: an Adapt needs a function to use, or renamed keywords")
        self.use = use
        self.renamed = dict(renamed or {})
        self.wraps = wraps or id
        self.changed = changed
        self.versions = versions or (">=" + changed if changed else "")
        self.keywords = (*keywords, *dropped)
        self.dropped = dropped
        self.silent = silent
        self.mentioning = mentioning
        self.concerns = concerns
        self.for_old_code = for_old_code
        self.armed_by = armed_by
        self.or_after = or_after


class Meaning(Shim):
    """A module's attribute exists, but code from before `changed` gets `use` when it looks it up.

    With `for_newer_code`, it is code from `changed` on that gets `use`, on an installed version before it.
    `use` is a dotted name or an implementation.
    """

    kind = "adapt"

    def __init__(self, id: str, use: Any, *, changed: str, for_newer_code: bool = False, **common: Any) -> None:
        super().__init__(id, **common)
        self.use = use
        self.changed = changed
        self.for_newer_code = for_newer_code


class MeaningRule(Scoped):
    """Many meanings at once: `derive(module_name, module)` maps attributes to what code of the other era gets.

    A value that is a `functools.partial` is called for the real one on first use. `alike` has the full names of the
    functions that changed only their parameters, each with those that are stricter now about an input that is an array.
    """

    kind = "adapt"

    def __init__(
        self,
        id: str,
        derive: Implementation,
        *,
        changed: str,
        for_newer_code: bool = False,
        alike: Optional[Mapping[str, Tuple[str, ...]]] = None,
        **scope: Any,
    ) -> None:
        super().__init__(id, **scope)
        self.alike = alike or {}
        self.derive = derive
        self.changed = changed
        self.for_newer_code = for_newer_code


class Patch(Shim):
    """Any other change, which `apply(change)` makes through a `Change`, on the installed `versions`.

    It runs once: just `before` or `after` a module executes, or by default when the library has loaded. With
    both `after` and `versions`, it waits for the import that brought the module in to end. With `per_file`, it runs for
    each file that imports the library, before that file uses it and again when more is known of it; `written_before`
    and `mentioning` keep that to files of an era or with a text. With `after_any_patch`, it waits until its library is
    loaded and the program has needed some other shim. With `before_first_use`, it runs when the first code that names
    the loaded library is about to, ahead of all that is prepared for that code. `beside_old_code` is for a library
    that is watched on demand, and so has no users of its own that are read: it runs for a file each time that more is
    known of code that is outdated in any library.
    """

    kind = "adapt"

    def __init__(
        self,
        id: str,
        apply: Implementation,
        *,
        before: Optional[str] = None,
        after: Optional[str] = None,
        per_file: bool = False,
        written_before: str = "",
        mentioning: str = "",
        after_any_patch: bool = False,
        before_first_use: bool = False,
        beside_old_code: bool = False,
        versions: str = "",
        **common: Any,
    ) -> None:
        super().__init__(id, **common)
        self.apply = apply
        self.before = before
        self.after = after
        self.per_file = per_file
        self.written_before = written_before
        self.mentioning = mentioning
        self.after_any_patch = after_any_patch
        self.before_first_use = before_first_use
        self.beside_old_code = beside_old_code
        self.versions = versions

    @property
    def runs_on_load(self) -> bool:
        waits_for_code = self.per_file or self.after_any_patch or self.before_first_use or self.beside_old_code
        return not (self.before or self.after or waits_for_code)


class Step(Shim):
    """One part of a job that another shim starts with `toolkit.run_steps(job, *values)`.

    `use(change, *values)` does the part. It has an ID of its own, so that it is logged, skipped and fails by itself.
    """

    kind = "adapt"

    def __init__(self, id: str, use: Implementation, *, of: str, versions: str = "", **common: Any) -> None:
        super().__init__(id, **common)
        self.use = use
        self.of = of
        self.versions = versions


class Order:
    """The IDs of the Adapts that wrap one function, or of the Steps of one job, in the order in which they run.

    Entries that are not listed run before these.
    """

    def __init__(self, subject: str, *ids: str) -> None:
        self.subject = subject
        self.ids = ids


class Rescue(Shim):
    """`finish(module, error)` completes a generated module whose execution failed, and says whether it did."""

    kind = "adapt"

    def __init__(self, id: str, finish: Implementation, *, changed: str, **common: Any) -> None:
        super().__init__(id, **common)
        self.finish = finish
        self.changed = changed
