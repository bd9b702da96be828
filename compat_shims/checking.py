"""What a Hazard, a Rewrite or a Verdict is given. Importing this is slow, so catalogs do so only for annotations."""

from compat_shims._engine.review.drafts import Draft, Edit
from compat_shims._engine.review.findings import Finding
from compat_shims._engine.review.helper_uses import call_helper_first, spell_helper
from compat_shims._engine.review.named_files import files_named
from compat_shims._engine.review.spelling import spell
from compat_shims._engine.review.subjects import Site, Subject, Traced
from compat_shims._engine.review.tracing import lost_names

__all__ = [
    "Draft",
    "Edit",
    "Finding",
    "Site",
    "Subject",
    "Traced",
    "call_helper_first",
    "lost_names",
    "files_named",
    "spell",
    "spell_helper",
]
