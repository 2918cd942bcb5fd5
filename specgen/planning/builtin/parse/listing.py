"""Questions that ask for rows, or for their values."""

from collections.abc import Iterator

from specgen.planning.builtin.lexicon import ENGLISH
from specgen.planning.builtin.parse.measuring import grouped
from specgen.planning.builtin.parse.sentence import Sentence
from specgen.planning.builtin.parse.shares import divided
from specgen.planning.builtin.semantics.amounts import amount_of, is_money, unit_column
from specgen.planning.builtin.semantics.dates import records_events
from specgen.planning.builtin.semantics.items import Item
from specgen.planning.builtin.semantics.periods import unit_of_period
from specgen.planning.builtin.semantics.query import Attribute, Measure, Query, Unreadable
from specgen.text.english import stems


def listed(sentence: Sentence) -> Iterator[Query]:
    sentence.forbid("limit", "key")
    if not sentence.asked:
        raise Unreadable("It does not say what to list, count or measure.")
    head, groups = sentence.asked[0], sentence.all("group")
    attribute = head.attribute
    if attribute and len(sentence.asked) == 1 and (shares := divided(sentence, groups, attribute)):
        yield from shares
        return
    figures = [item.attribute for item in sentence.asked if item.attribute]
    if figures[1:] and not sentence.nouns and _may_be_total(sentence, head):
        if not all(a.is_tally or is_money(a) for a in figures if a.is_measurable):
            raise Unreadable("Say whether totals or averages are wanted.")
        if len(figures) == len(sentence.asked) and all(a.is_measurable for a in figures):
            yield from grouped(sentence, groups, [Measure(a.table, "sum", a) for a in figures])
            return
    is_tally = head.table and groups and all(group.value in ("by", "per") for group in groups)
    if is_tally and len(sentence.asked) == 1 and not sentence.asks_which:
        yield from _tallied(sentence, head.table)
        return
    if attribute and len(sentence.asked) == 1 and _may_be_total(sentence, head):
        # `revenue in March` is a total. `the amount of each order` may be a list, too.
        yield from grouped(sentence, groups, [Measure(attribute.table, "sum", attribute)])
        is_named = attribute.table in [noun.table for noun in sentence.nouns]
        if groups or (attribute.is_tally and not is_named):
            return
    subject = sentence.schema.finest([noun.owner for noun in (*sentence.asked, *groups)])
    shown = _values(sentence, subject, attribute) if attribute else _rows(sentence, subject)
    is_keyed = any(a.table == subject and sentence.schema.is_unique(a) for a in shown)
    # Two rows may well hold the same figure, but a list of names wants each once.
    has_figures = any(a.is_measurable for a in shown) and not sentence.all("distinct")
    may_repeat = not (is_keyed or has_figures or _is_one_row(sentence, subject))
    yield sentence.query(subject, shown=shown, then="distinct" * may_repeat)


def _may_be_total(sentence: Sentence, head: Item) -> bool:
    """So it may be in `what were the fees in March`, but not in `list the amounts`."""
    amount = head.attribute
    if amount is None:
        return False
    if head.form != "plural":
        return amount.is_additive
    is_named = amount.table in [noun.table for noun in sentence.nouns]
    is_list = any(item.value == "list" for item in sentence.all("ask")) or sentence.all("distinct")
    is_summed = amount.is_tally or (is_money(amount) and "price" not in stems(amount.plain))
    is_ledger = amount.is_balance or records_events(amount.table, sentence.schema)
    return is_summed and is_ledger and not (is_named or is_list)


def _tallied(sentence: Sentence, table: str) -> Iterator[Query]:
    """`refunds by month` gives their number, and their total where they have an amount."""
    amount, groups = amount_of(table, sentence.schema), sentence.all("group")
    count, total = Measure(table, "count"), Measure(table, "sum", amount)
    if amount and unit_column(amount, sentence.schema):
        yield from grouped(sentence, groups, [count])
        yield from grouped(sentence, groups, [total])
    else:
        yield from grouped(sentence, groups, [count, total] if amount else [count])


def _rows(sentence: Sentence, subject: str) -> tuple[Attribute, ...]:
    """What identifies each row, with the figure that it was chosen by."""
    schema = sentence.schema
    nouns = [*sentence.all("group"), *sentence.asked]
    is_chosen = schema.labels(subject) or (
        schema.key(subject) and sentence.all("condition", "without")
    )
    if len(nouns) == 1 and not is_chosen:
        return tuple(schema.of(subject))
    compared = [
        t.attribute for t in sentence.tests if t.operator != "=" and t.attribute.is_measurable
    ]
    figure = [attribute for attribute in compared if attribute.table == subject][:1]
    return tuple(dict.fromkeys([*sentence.columns(nouns), *figure]))


def _values(sentence: Sentence, subject: str, head: Attribute) -> tuple[Attribute, ...]:
    groups = sentence.all("group")
    is_for_each_row = any(g.owner == subject and sentence.names_one_row(g) for g in groups)
    if groups and head.is_measurable and not is_for_each_row:
        raise Unreadable(f"Say whether the total or the average of {head.name} is wanted.")
    if any(t.attribute == head and t.operator == "=" and not t.negated for t in sentence.tests):
        raise Unreadable(f"It asks for the {head.name} that it gives.")
    is_one = _is_one_row(sentence, subject)
    schema, named = sentence.schema, [noun.table for noun in sentence.nouns]
    tested = [t.attribute.table for t in sentence.tests if t.operator in ("=", "in", "among")]
    for table in (*tested, *named):
        # A shop refers to its city, but the city's population is not the shop's.
        if head.is_measurable and subject not in named and not schema.reaches(subject, table):
            raise Unreadable(f"{head.name} is a column of {subject}, and not of {table}.")
    if ENGLISH.meaning("superlative", head.name.split("_")[0]) and not (is_one or is_for_each_row):
        raise Unreadable(
            f"{head.name} is a column, so this may mean each row's or the overall one."
        )
    if head.quotient and all(a.is_tally for a in head.quotient) and not (is_one or groups):
        raise Unreadable(f"Say `for each`, since it may be the ratio over all of {subject}.")
    shown = sentence.columns([*groups, *sentence.asked])
    is_over_time = any(t.attribute.is_dated or t.attribute.part for t in sentence.tests)
    is_one_figure = shown == (head,) and head.is_measurable and sentence.asked[0].form != "plural"
    if is_one_figure and is_over_time and records_events(subject, schema):
        days = [unit_of_period(t.value) for t in sentence.tests if t.operator == "="]
        if not (is_one or named or "day" in days):
            raise Unreadable(f"Say whether the total or the average of {head.name} is wanted.")
    if all(a.is_measurable for a in shown) and not (is_one or sentence.all("distinct")):
        return (*(a for a in sentence.schema.identity(subject) if a.type == "text"), *shown)
    return shown


def _is_one_row(sentence: Sentence, table: str) -> bool:
    equal = [
        t.attribute
        for t in sentence.tests
        if not t.negated and (t.operator == "=" or (t.operator == "among" and t.value.top == 1))
    ]
    schema = sentence.schema
    return any(schema.is_unique(a) and schema.reaches(a.table, table) for a in equal)
