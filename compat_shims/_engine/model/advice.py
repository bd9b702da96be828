"""Entries that only the tools read."""

from typing import NamedTuple

from compat_shims._engine.model.entries import Implementation


class Hazard(NamedTuple):
    """For `check`: an idiom that goes wrong although every name and keyword in it exists.

    `find(subject)` gives the findings. With `versions`, it is asked only about files that use the library, and only
    where the installed version is one of these.
    """

    library: str
    find: Implementation
    versions: str = ""


class Rewrite(NamedTuple):
    """For `fix`: a change that is more than a new name. `versions` is as for a Hazard.

    `edit(subject, draft)` gives lists of edits. Each list is taken whole or not at all, and only if `check` reports
    one of its lines; one that works `at_imports` mends what is reported further down, and has to look for that itself.
    """

    library: str
    edit: Implementation
    versions: str = ""
    at_imports: bool = False


class Fit(NamedTuple):
    """These `versions` of a distribution work only with that `range` of another, though its metadata is silent."""

    distribution: str
    versions: str
    needs: str
    range: str
    symptom: str
