"""Writing a review into a record, in place of what an earlier review of that kind wrote."""

import re
from collections.abc import Mapping

from cardwidgets.records.record import Record


def annotated(
    record: Record, ours: re.Pattern[str], comments: Mapping[int, str], note: str
) -> Record:
    """The record with these lines added, and without any old line that `ours` matches."""

    def renewed(old: str, new: str) -> str:
        return "\n".join([*(line for line in old.splitlines() if not ours.fullmatch(line)), new])

    merged = {
        index: renewed(record.comments.get(index, ""), comments.get(index, ""))
        for index in {*record.comments, *comments}
    }
    note = renewed(record.note, note)
    return Record(record.start, record.moves, comments=merged, title=record.title, note=note)
