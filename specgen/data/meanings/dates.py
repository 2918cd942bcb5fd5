"""Proposing what a table's dates mean: a period of validity, or when a status was reached."""

import re
from collections.abc import Iterator

from specgen.data.meanings.evidence import Evidence, has_word, says, vocabulary
from specgen.data.sql import literal
from specgen.spec.columns import Column
from specgen.spec.meanings import StatusDate, Validity
from specgen.text.english import stems

_STARTS = vocabulary(
    "start started begin began from since effective hire hired join joined open opened activated"
    " activation enrolled enrolment enrollment commenced commencement appointed subscribed in"
)
_LAST_DAYS = vocabulary("end to until through thru last expiry expires expiration")
_ENDING_EVENTS = vocabulary(
    "ended termination terminated left leave leaving exit separation closed close cancelled"
    " canceled cancellation churn churned deactivated expired retired resigned unsubscribed out"
)
_VALID = vocabulary("valid validity effective")
_OTHER_PERIODS = vocabulary("trial probation planned expected scheduled billing login seen updated")
_STATUSES = vocabulary("status state stage")
_DATE_WORDS = vocabulary("at on date dt time ts timestamp datetime day utc")
# Shorter periods are events, such as trips or tickets. "In March" then means that they began then.
_LEAST_DAYS = 28
_LEAST_AGREEING = 0.9
_IRREGULAR = {"paid": "pay", "sent": "send", "sold": "sale", "won": "win", "lost": "loss"}


def propose_validity(table: Evidence) -> Iterator[Validity]:
    dates = [c for c in table.dates if not has_word(c.name, _OTHER_PERIODS)]
    ends = [c for c in dates if has_word(c.name, _LAST_DAYS | _ENDING_EVENTS) or _says_end(c)]
    starts = [c for c in dates if c not in ends and has_word(c.name, _STARTS)]
    for start, end in ((start, end) for start in starts for end in ends):
        if _is_period(table, start, end):
            includes_end = includes_its_end(table, start.name, end.name)
            yield Validity(start=start.name, end=end.name, includes_end=includes_end)
            return


def includes_its_end(table: Evidence, start: str, end: str) -> bool:
    """An `end_date` is a last day, unless the row that follows usually starts on that day."""
    if not has_word(end, _LAST_DAYS):
        return False
    if not table.rows:
        return True
    starts, ends = table.ask(
        "list(DISTINCT {start}::DATE), list(DISTINCT {end}::DATE) FILTER ({end} NOTNULL)",
        start=start,
        end=end,
    )
    days, last_days = {d.toordinal() for d in starts if d}, [d.toordinal() for d in ends or []]
    on_the_day, the_day_after = (sum(d + gap in days for d in last_days) for gap in (0, 1))
    return on_the_day <= 2 * the_day_after or 2 * on_the_day < len(last_days)


def _says_end(column: Column) -> bool:
    return says(column.description, r"(?:empty|null|blank|missing) (?:while|if) (?:still|current)")


def _is_period(table: Evidence, start: Column, end: Column) -> bool:
    is_called_valid = has_word(start.name, _VALID) or has_word(end.name, _VALID)
    if not table.rows:
        return is_called_valid
    ordered, days = table.ask(
        "avg(({end} >= {start})::INT), median({end}::DATE - {start}::DATE)",
        start=start.name,
        end=end.name,
    )
    if ordered is None:
        return is_called_valid
    return bool(ordered >= _LEAST_AGREEING and (is_called_valid or days >= _LEAST_DAYS))


def propose_status_dates(table: Evidence) -> Iterator[StatusDate]:
    statuses = [c for c in table.model.columns if c.type == "text" and has_word(c.name, _STATUSES)]
    own_words = {*_DATE_WORDS, *stems(table.model.table)}
    for date in table.dates if statuses else []:
        event = [_root(word) for word in stems(date.name) if word not in own_words]
        matches = (
            StatusDate(column=column.name, status=status, date=date.name)
            for column in statuses
            for status in column.values
            if event and event == [_root(word) for word in stems(status)]
        )
        if found := next((match for match in matches if _is_dated(table, match)), None):
            yield found


def _root(word: str) -> str:
    """
    >>> {_root(word) for word in ("cancelled", "canceled", "cancellation")}
    {'cancel'}
    """
    word = re.sub(r"(?<=...)(ation|ated|ment|ion|ied|ed|al|e|y)$", "", _IRREGULAR.get(word, word))
    return re.sub(r"(.)\1$", r"\1", word)


def _is_dated(table: Evidence, meaning: StatusDate) -> bool:
    """Whether the rows that have the status also have its date."""
    if not table.rows:
        return True
    status = literal(meaning.status).replace("{", "{{").replace("}", "}}")
    (share,) = table.ask(
        f"avg(({{date}} NOTNULL)::INT) FILTER ({{column}} = {status})",
        date=meaning.date,
        column=meaning.column,
    )
    return share is None or share >= _LEAST_AGREEING
