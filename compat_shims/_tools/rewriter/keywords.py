"""Keywords that were renamed or dropped."""

import ast
from typing import Iterator, List

from compat_shims._engine.process import names
from compat_shims._engine.process.state import ABSENT
from compat_shims._engine.review.drafts import Draft, Edit
from compat_shims._engine.review.subjects import Site, Subject
from compat_shims.shim import Adapt


def rewrites(subject: Subject, draft: Draft) -> Iterator[List[Edit]]:
    for site in subject.call_sites():
        passed = {keyword.arg for keyword in site.call.keywords}
        for keyword in site.call.keywords:
            old = keyword.arg or ""
            shim = next((each for each in site.shims if old in each.renamed), None)
            if (
                shim
                and shim.fidelity == "exact"
                and shim.renamed[old] not in passed
                and _is_resolved(subject, site, shim)
            ):
                passed.add(shim.renamed[old])
                with draft.attempt():
                    yield [Edit(*draft.keyword_span(site.call, keyword), shim.renamed[old])]
            elif any(old in each.dropped and _is_resolved(subject, site, each) for each in site.shims):
                with draft.attempt():
                    yield [draft.without(site.call, keyword)]


def _is_resolved(subject: Subject, site: Site, shim: Adapt) -> bool:
    function, owner = site.call.func, names.in_full(shim.wraps).rpartition(".")[0]
    return site.callee is not ABSENT or (
        isinstance(function, ast.Attribute) and subject.objects.is_member(function, owner)
    )
