"""From a sentence to its readings. Whatever is unclear is refused, or read both ways."""

from specgen.planning.builtin.parse.listing import listed
from specgen.planning.builtin.parse.measuring import measured
from specgen.planning.builtin.parse.ranking import ranked, ranking_of
from specgen.planning.builtin.parse.sentence import Sentence
from specgen.planning.builtin.parse.shares import share_of_rows
from specgen.planning.builtin.semantics.items import Item, Leftover
from specgen.planning.builtin.semantics.query import Attribute, Measure, Query, Unreadable


def queries(sentence: Sentence, is_yes_or_no: bool) -> list[Query]:
    if sentence.single("ratio") and not is_yes_or_no:
        return [share_of_rows(sentence)]
    sentence.require_one_plain_question()
    if is_yes_or_no:
        return [_existence(sentence)]
    if quotient := sentence.single("quotient"):
        # A condition or a grouping could be meant for either table, or for both.
        sentence.forbid(*({item.tag for item in sentence.items} - {"ask", "link", "quotient"}))
        top, bottom = (Query(measure.table, measures=(measure,)) for measure in quotient.value)
        return [top.but(divisor=bottom)]
    if ranking := ranking_of(sentence):
        found = ranked(sentence, ranking)
    elif sentence.all("measure", "nested", "having", "extreme"):
        found = measured(sentence)
    else:
        found = listed(sentence)
    readings = [sorted_as_asked(sentence, query) for query in found]
    if sentence.asks_which and not all(query.shown for query in readings):
        raise Unreadable("It asks who or which, and names nothing to list.")
    return readings


def _existence(sentence: Sentence) -> Query:
    sentence.forbid(
        *({item.tag for item in sentence.items} - {"table", "link", "condition", "current"})
    )
    conditions = [item.value for item in sentence.all("condition")]
    is_doubtful = any(t.negated for t in sentence.tests) or any(c.joined_by_and for c in conditions)
    if not conditions or is_doubtful:
        raise Unreadable("A yes-or-no question needs a plain condition.")
    return sentence.query((sentence.all("table") or conditions)[0].table, then="exists")


def sorted_as_asked(sentence: Sentence, query: Query) -> Query:
    sorting, direction = sentence.single("sorting"), sentence.single("direction")
    way = "desc" if direction and direction.value == "desc" else "asc"
    if query.order and direction and way != query.order[1]:
        raise Leftover(direction)
    is_resorted = (
        sorting and query.order and query.order[0] not in (sorting.attribute, sorting.measure)
    )
    if sorting and is_resorted and not sentence.all("extreme", "key"):
        raise Leftover(sorting)
    if query.order or not (sorting or direction):
        return query
    results = (*query.measures, *query.shown)
    key = (sorting.attribute or sorting.measure) if sorting else _unsaid_key(query, direction)
    key = key or next((m for m in query.measures if sorting and m.is_count), None)
    key = next((m for m in query.measures if key in (m, m.attribute)), key)
    can_be_hidden = not (query.measures or query.then or isinstance(key, Measure))
    if key is None or not (key in results or can_be_hidden):
        raise Unreadable("It sorts by something that it does not show.")
    return query.but(order=(key, way))


def _unsaid_key(query: Query, direction: Item | None) -> Attribute | Measure | None:
    """`from highest to lowest` is about the figure, and `alphabetically` about the text."""
    if direction and direction.value == "alphabetical":
        return next((attribute for attribute in query.shown if attribute.type == "text"), None)
    figures: list[Attribute | Measure] = [*query.measures]
    figures = figures or [attribute for attribute in query.shown if attribute.is_measurable]
    if len(figures) > 1:
        raise Unreadable("Say which figure to sort by.")
    return figures[0] if figures else query.shown[0]
