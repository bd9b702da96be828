"""Moving code to another distribution, in which an earlier release of its library lives on."""

from typing import Iterable, Iterator, List

from compat_shims._engine.catalog.registry import registry
from compat_shims._engine.model.advice import NOTE
from compat_shims._engine.model.shell import command
from compat_shims._engine.process import references, state, versions
from compat_shims._engine.review import installed
from compat_shims._engine.review.drafts import Draft
from compat_shims._engine.review.findings import Finding
from compat_shims._engine.review.subjects import Subject
from compat_shims.shim import Destination, Rewrite


class Unreachable(Exception):
    """No code can be moved there."""


def named(name: str) -> Destination:
    known = {each.name: each for each in registry.entries(Destination)}
    if name not in known:
        raise Unreachable(f"--to takes {' or '.join(known)}, not {name!r}")
    library = state.libraries[known[name].library]
    if installed.load(library).problem or not versions.in_range(library, known[name].versions):
        raise Unreachable(f"--to {name} is for an environment with {library.name}{known[name].versions}")
    obstacle = references.load(known[name].obstacle)()
    if obstacle:
        raise Unreachable(f"--to {name} cannot be used until you run: {obstacle}")
    return known[name]


def is_for(destination: Destination, subject: Subject) -> bool:
    """Code for today's release stays where it is."""
    return not subject.era(destination.library).is_modern() and not subject.code.is_helper


def allows(destination: Destination, rewrite: Rewrite) -> bool:
    return rewrite.library != destination.library or versions.satisfies(destination.version, rewrite.versions)


def moved(destination: Destination, subject: Subject) -> Subject:
    draft = Draft(subject.document)
    draft.apply(*dict.fromkeys(references.load(destination.move)(subject, draft)))
    return subject.rewritten(draft.finished()) if draft.edits else subject


def offers(left: Iterable[Finding], paths: List[str]) -> Iterator[str]:
    """For each library that still has findings, the other way to be rid of them."""
    concerned = {(each.id or each.name).partition(".")[0] for each in left if each.category != NOTE}
    for destination in registry.entries(Destination):
        library = state.libraries[destination.library]
        if library.name in concerned and versions.loaded(library) and versions.in_range(library, destination.versions):
            first = references.load(destination.obstacle)()
            steps = [first] if first else []
            steps.append(command("compat-shims", "fix", "--to", destination.name, *paths))
            yield (
                f"{library.title} {destination.version} lives on as {destination.name}, and reads the files that it "
                f"wrote. To move the code there instead, start from the files as they were, and run: "
                + " && ".join(steps)
            )
