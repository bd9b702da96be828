"""A unified diff in linear time. difflib's own matching takes time in the square of the number of changes."""

from difflib import Match, SequenceMatcher
from typing import Dict, Iterator, List, Sequence, Tuple


def unified(before: Sequence[str], after: Sequence[str], path: str) -> Iterator[str]:
    hunks = list(_NearestMatcher(before, after).get_grouped_opcodes())
    if hunks:
        yield from (f"--- {path}\n", f"+++ {path}\n")
    for hunk in hunks:
        first, last = hunk[0], hunk[-1]
        yield f"@@ -{_range(first[1], last[2])} +{_range(first[3], last[4])} @@\n"
        for tag, old_start, old_end, new_start, new_end in hunk:
            if tag == "equal":
                yield from (" " + line for line in before[old_start:old_end])
            else:
                yield from ("-" + line for line in before[old_start:old_end])
                yield from ("+" + line for line in after[new_start:new_end])


def _range(start: int, end: int) -> str:
    """An empty range is named by the line before it."""
    if end - start == 1:
        return str(end)
    return f"{start + 1 if end > start else start},{end - start}"


class _NearestMatcher(SequenceMatcher):  # type: ignore[type-arg]
    """Rewrites move nothing, so after a change the texts meet again at the nearest line that they share."""

    def __init__(self, before: Sequence[str], after: Sequence[str]) -> None:
        super().__init__(None, before, after)
        self._before, self._after = before, after

    def get_matching_blocks(self) -> List[Match]:
        ends = len(self._before), len(self._after)
        blocks = []
        old, new = self._meeting(0, 0)
        while (old, new) != ends:
            size, most = 0, min(ends[0] - old, ends[1] - new)
            while size < most and self._before[old + size] == self._after[new + size]:
                size += 1
            blocks.append(Match(old, new, size))
            old, new = self._with_blank_lines(old + size, new + size, *self._meeting(old + size, new + size))
        return [*blocks, Match(*ends, 0)]

    def _with_blank_lines(self, parted_old: int, parted_new: int, old: int, new: int) -> Tuple[int, int]:
        """A meeting, moved back over the equal lines that the search for it had passed."""
        while old > parted_old and new > parted_new and self._before[old - 1] == self._after[new - 1]:
            old, new = old - 1, new - 1
        return old, new

    def _meeting(self, old: int, new: int) -> Tuple[int, int]:
        passed_old: Dict[str, int] = {}
        passed_new: Dict[str, int] = {}
        while old < len(self._before) or new < len(self._after):
            old_line, new_line = "".join(self._before[old : old + 1]), "".join(self._after[new : new + 1])
            if old_line == new_line:
                return old, new
            if old_line in passed_new:
                return old, passed_new[old_line]
            if new_line in passed_old:
                return passed_old[new_line], new
            # Blank lines are alike everywhere, and would join the texts at the wrong place.
            if old_line.strip():
                passed_old.setdefault(old_line, old)
            if new_line.strip():
                passed_new.setdefault(new_line, new)
            old, new = old + 1, new + 1
        return len(self._before), len(self._after)
