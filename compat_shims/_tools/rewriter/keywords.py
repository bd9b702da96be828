"""Keywords that were renamed."""

from typing import Iterator, List

from compat_shims._tools.rewriter.drafts import Draft, Edit
from compat_shims._tools.scanner import calls
from compat_shims._tools.scanner.subjects import Subject


def rewrites(subject: Subject, draft: Draft) -> Iterator[List[Edit]]:
    for site in calls.sites(subject):
        passed = {keyword.arg for keyword in site.call.keywords}
        for keyword in site.call.keywords:
            old = keyword.arg or ""
            shim = next((each for each in site.shims if old in each.renamed), None)
            if shim and shim.fidelity == "exact" and shim.renamed[old] not in passed:
                passed.add(shim.renamed[old])
                with draft.attempt():
                    yield [Edit(*draft.keyword_span(site.call, keyword), shim.renamed[old])]
