"""Entries that only the tools read."""

from typing import NamedTuple, Optional, Sequence, Tuple

from compat_shims._engine.model.entries import Implementation

# The code fails without a shim, and one exists.
SHIM = "shim"
# The code runs without a shim, and computes something else.
SILENT = "silent"
UNMENDABLE = "unmendable"
# The scanner could not look, or has reason to think that it missed something.
UNKNOWN = "unknown"
# It could not look, but has no reason for suspicion. Notes do not change the exit status.
NOTE = "note"


class Problem(NamedTuple):
    """What `doctor` finds, and the command that mends it."""

    kind: str
    message: str
    command: str


class Hazard(NamedTuple):
    """For `check`: an idiom that goes wrong although every name and keyword in it exists.

    `find(subject)` gives the findings. With `versions`, it is asked only about files that use the library, and only
    where the installed version is one of these. `rests_on` is for a library that is watched on demand, whose age
    `fix` would erase without a trace: where there are findings, it states this requirement in a comment.
    """

    library: str
    find: Implementation
    versions: str = ""
    rests_on: str = ""


class Telltale(NamedTuple):
    """For `check`: syntax that gives away the need for the shim `id`, in code of any age. It is a Hazard in short.

    find           `find(subject)` gives the nodes or lines
    mentioning     it is asked only about a file that has one of these words
    category       UNKNOWN is for what may also be meant for the installed version, and is dropped where that is known
    fix            by default the shim's
    versions       the installed versions to look on, by default the shim's
    mend           for `fix`: `mend(subject, draft, node)` gives the edits for one node, and none if it is not sure
    proves_before  as for a Rewrite
    """

    id: str
    find: Implementation
    message: str
    mentioning: Sequence[str]
    fix: str = ""
    category: str = SHIM
    versions: str = ""
    mend: Optional[Implementation] = None
    proves_before: str = ""


class Rewrite(NamedTuple):
    """For `fix`: a change that is more than a new name. `versions` is as for a Hazard.

    `edit(subject, draft)` gives lists of edits. Each list is taken whole or not at all, and only if `check` reports
    one of its lines; one that works `at_imports` mends what is reported further down, and has to look for that itself.
    If what it mends ran only before the release `proves_before`, a file of no known age gets that in an era comment.
    """

    library: str
    edit: Implementation
    versions: str = ""
    at_imports: bool = False
    proves_before: str = ""


class Copyable(NamedTuple):
    """For `fix`: the stand-ins in this module or package rely on no other shim, and may be copied into a project."""

    module: str


class Portable(NamedTuple):
    """For `fix`: the definition `"package.module:name"` to copy into a project for a full dotted name.

    It is for a name whose own stand-in is not Copyable. `holds(subject)` says whether it is enough for a file.
    """

    library: str
    name: str
    piece: str
    holds: Implementation


class Destination(NamedTuple):
    """For `fix --to NAME`: another distribution, which carries on the release `version` of a library.

    It is for the installed `versions`. `obstacle()` says why nothing can be moved there yet, and is empty otherwise.
    `move(subject, draft)` gives all the edits of a file, and raises ValueError with the cause if it has to stay.
    """

    library: str
    name: str
    version: str
    versions: str
    obstacle: Implementation
    move: Implementation


class Fit(NamedTuple):
    """These `versions` of a distribution work only with that `range` of another, though its metadata is silent.

    `check` is silent too about a program that has the words `mended_by`.
    """

    distribution: str
    versions: str
    needs: str
    range: str
    symptom: str
    mended_by: str = ""


class Classes(NamedTuple):
    """What the tools cannot see of a library's objects without running them. Classes go by their dotted names.

    results     a pattern for the full names of functions, and the class of what those return
    parts       the class of a whole, the way to a part such as `.layers[]`, and the class of that part
    subclassed  classes whose members programs use although they define some of the same name themselves
    guess       `guess(subject, node)` names the likely class of an object that cannot be traced: enough to report on
    as_built    `as_built(cls)` gives the class that calling `cls` really makes
    """

    library: str
    results: Sequence[Tuple[str, str]] = ()
    parts: Sequence[Tuple[str, str, str]] = ()
    subclassed: Sequence[str] = ()
    guess: Optional[Implementation] = None
    as_built: Optional[Implementation] = None


class Verdict(NamedTuple):
    """A line of `explain FILE`, under `key` in its JSON. `decide(subject)` gives a name and the cause, or None."""

    library: str
    key: str
    label: str
    decide: Implementation


class Checkup(NamedTuple):
    """A line of `doctor`, under `key` in its JSON. `examine(probe)` gives its text, and a list of Problems.

    `probe(module)` gives what a child process learned by importing a module. That process also runs the source of the
    module `learner`, whose `more_facts(module)` yields dictionaries of further facts.
    """

    library: str
    key: str
    label: str
    examine: Implementation
    learner: str


KINDS = (Hazard, Telltale, Rewrite, Copyable, Portable, Destination, Fit, Classes, Verdict, Checkup)
