"""What a table's dates mean."""

from collections.abc import Iterator
from functools import lru_cache

from specgen.planning.builtin.lexicon import ENGLISH
from specgen.planning.builtin.semantics.query import Attribute, Condition
from specgen.planning.builtin.semantics.schema import Schema
from specgen.text.english import stems

_OTHER_DATE = 0.8


def moments(schema: Schema) -> Iterator[tuple[Attribute, float]]:
    """Each date that a period in a question could be about, with the cost of assuming so."""
    for table in schema.models:
        dates = [a for a in schema.attributes if a.table == table and a.is_dated]
        dates = [a for a in dates if is_own_date(a, schema) or not ENGLISH.says(a.plain, "aside")]
        dates = [date for date in dates if date not in validity_dates(table, schema)[1:]]
        has_main_date = any(
            is_own_date(date, schema) or ENGLISH.says(date.plain, "beginning") for date in dates
        )
        for date in dates:
            is_later_event = has_main_date and schema.is_nullable(date)
            yield date, 0 if is_own_date(date, schema) else _OTHER_DATE * (1 + is_later_event)


def is_own_date(date: Attribute, schema: Schema) -> bool:
    """Whether it says when the row itself happened, as `order_date` and `ordered_at` do."""
    own = stems(schema.plain[date.table])
    words = [word for word in stems(date.plain) if word not in ENGLISH.columns["moment"]]
    forms = ({w, w.removesuffix("d"), w.removesuffix("ed"), ENGLISH.synonyms.get(w)} for w in words)
    return date == snapshot_date(date.table, schema) or all(form & set(own) for form in forms)


@lru_cache(64)  # It reads all of a table's dates, and is asked for each of them.
def records_events(table: str, schema: Schema) -> bool:
    """Whether its rows are things that happen on a date, and not things that last."""
    dates = [a for a in schema.of(table) if a.is_dated]
    dates = [date for date in dates if not ENGLISH.says(date.plain, "aside")]
    has_begun = any(ENGLISH.says(date.plain, "beginning") for date in dates)
    is_lasting = schema.models[table].validity or (has_begun and schema.labels(table))
    return any(is_own_date(date, schema) for date in dates) or bool(dates and not is_lasting)


def snapshot_date(table: str, schema: Schema) -> Attribute | None:
    snapshot = schema.models[table].snapshot
    return schema.attribute(table, snapshot.date) if snapshot else None


def validity_dates(table: str, schema: Schema) -> list[Attribute]:
    """Its start and its end, if it has a period of validity."""
    validity = schema.models[table].validity
    names = validity.columns if validity else []
    return [date for name in names if (date := schema.attribute(table, name))]


def holds_versions(table: str, schema: Schema) -> bool:
    """Whether its rows replace one another, as prices do that are each valid for a time."""
    names = " ".join([table, *(date.name for date in validity_dates(table, schema))])
    is_named_so = ENGLISH.says(names, "version") and not schema.labels(table)
    return bool(validity_dates(table, schema)) and (is_named_so or not schema.key(table))


def status_date(condition: Condition, schema: Schema) -> Attribute | None:
    """When a row came to have the one status that a condition names."""
    for meaning in schema.models[condition.table].status_dates:
        tested = [(test.attribute.name, test.operator, test.value) for test in condition.tests]
        if tested == [(meaning.column, "=", meaning.status)]:
            return schema.attribute(condition.table, meaning.date)
    return None


def is_state(attribute: Attribute, schema: Schema) -> bool:
    """Whether it holds a row's state today, which may have been another before."""
    is_dated = any(m.column == attribute.name for m in schema.models[attribute.table].status_dates)
    is_named_so = attribute.type == "text" and stems(attribute.plain)[-1] == stems("status")[0]
    is_flag = attribute.is_flag and stems(attribute.plain)[-1] in ENGLISH.valid_states
    return is_dated or is_named_so or is_flag
