"""The sentence that states a result. Every number in it comes from the rows."""

from specgen.data.documents import Passage
from specgen.engine.outcome import Rows
from specgen.text.english import counted, listed, readable
from specgen.text.names import spoken

_MOST_CELLS = 4


def sentence(result: Rows) -> str:
    if not result.row_count:
        return "No rows match."
    if result.rows and result.columns == ["file", "heading", "text"]:
        citations = dict.fromkeys(Passage(*row).citation for row in result.rows[:_MOST_CELLS])
        return f"See {listed(list(map(str, citations)))}."
    if result.row_count > 1 or len(result.columns) > _MOST_CELLS:
        verb = "is" if result.row_count == 1 else "are"
        return f"There {verb} {counted(result.row_count, 'row')}."
    cells = dict(zip(result.columns, result.rows[0], strict=True))
    if result.columns == ["answer"] and isinstance(cells["answer"], bool):
        return "Yes." if cells["answer"] else "No."
    return f"The {listed([f'{spoken(name)} is {readable(cell)}' for name, cell in cells.items()])}."
