"""The rules that turn dates and periods into conditions, and dates' verbs into events."""

from dataclasses import replace

from specgen.planning.builtin.parse.conditions import condition_of, is_contrast
from specgen.planning.builtin.parse.rewriting import Match, Rewrite
from specgen.planning.builtin.semantics.dates import snapshot_date
from specgen.planning.builtin.semantics.items import Item
from specgen.planning.builtin.semantics.periods import Period
from specgen.planning.builtin.semantics.query import Condition, Test


def _month_of_year(match: Match) -> list[Item]:
    """`May 2024`, of a table that has a column for each."""
    tests = match.one("month").value
    conditions = (Condition(test.attribute.table, (test,)) for test in tests)
    return [item for c in conditions for item in match.becomes("condition", value=c)]


def _shared_year(match: Match) -> list[Item] | None:
    """In `May and June 2024`, the year is that of both."""
    first, joint, last = match.items
    year, _, month = str(last.value).partition("-")
    date = last.attribute
    if not (date and month.isdigit()) or first.attribute != replace(date, part="month"):
        return None
    dated = first.but(attribute=date, value=f"{year}-{first.value:02}")
    return [dated, joint, last] if first.value < int(month) else match.becomes("contradiction")


def _period(match: Match) -> list[Item] | None:
    periods, attribute = match.all("period"), match.attribute("period")
    named = match.get("attribute")
    if named and named.is_implied:
        return None  # `per day in March` names no column
    if named and named.attribute and replace(named.attribute, part=attribute.part) != attribute:
        return None
    if any(p.attribute != attribute or (p.form == "aside" and not named) for p in periods):
        return None
    values = tuple(period.value for period in periods)
    lead = []
    if len(periods) == 1:
        when = match.get("when")
        found = condition_of(match, attribute, when.value if when else "=", values[0])
    elif is_contrast(match):
        lead, found = match.becomes("contrast"), condition_of(match, attribute, "in", values)
    elif match.get("between") or {"from", "to"} <= match.links():
        are_fixed = not any(isinstance(value, Period) for value in values)
        if len(values) > 2 or (are_fixed and str(values[0]).zfill(2) > str(values[1]).zfill(2)):
            return None
        is_pair = match.get("between") and any(i.tag == "contrast" for i in match.sentence)
        found = condition_of(match, attribute, "in" if is_pair else "between", values)
    elif match.get("or", "and") and "to" not in match.links():
        found = condition_of(match, attribute, "in", values)
    else:
        return None
    condition = found[0].but(is_implied=not named)
    if match.get("asof"):
        return None if named else [condition.but(form="asof")]
    if named and (test := condition.value.tests[0]).negated and match.schema.is_nullable(attribute):
        # What was never paid was not paid in March either.
        never = Test(replace(attribute, part=""), "=", None)
        condition = condition.but(value=Condition(attribute.table, (test, never)))
    return [*lead, condition]


def _events_as_rows(match: Match) -> list[Item] | None:
    """`hires` are the rows that have a `hire_date`."""
    noun = match.one("attribute")
    if (noun.value, noun.form) != ("event", "plural"):
        return None
    before = [item for item in match.sentence if item.end <= noun.start]
    is_place = before and before[-1].tag == "link" and before[-1].value in ("", "in")
    if is_place and any(item.tag == "table" for item in before):
        return match.becomes("contradiction")  # `crates on ships` is not about `shipped_at`
    return [*match.becomes("table", table=noun.owner, form="plural"), noun.but(tag="event")]


def _new_rows(match: Match) -> list[Item] | None:
    new, noun = match.one("new"), match.one("table")
    event = new.but(tag="event", form="new")
    return [*match.items[1:], event] if new.owner == noun.table else None


def _asked_when(match: Match) -> list[Item] | None:
    """`When did Ana join?` asks for the verb's date. `When was the last visit?` ranks by one."""
    opening, *rest = match.items
    if opening.value != "when":
        return None
    events = [item for item in rest if item.value == "event" and item.tag == "attribute"]
    if len(events) == 1:
        asked = events[0].but(value="", form="", start=opening.start, end=opening.end)
        return [asked, *(item for item in rest if item not in events)]
    is_dated = any(item.attribute and item.attribute.is_dated for item in match.all("extreme"))
    return rest if is_dated else match.becomes("contradiction")


def _latest(match: Match) -> list[Item] | None:
    """`the latest balance` is the current one. `last Friday` ranks no rows."""
    extreme, following = match.items
    date = extreme.attribute
    if not (date and date.is_dated and extreme.form == "verb"):
        return None
    is_figure = following.tag in ("aggregate", "count", "measure") or (
        following.attribute and following.attribute.is_additive
    )
    if is_figure and extreme.value == "desc" and date == snapshot_date(date.table, match.schema):
        return [Item("now", extreme.start, extreme.end), following]
    tests = following.value.tests if following.tag == "condition" else ()
    is_time = following.tag == "unit" or any(
        t.attribute.part or t.attribute.is_dated for t in tests
    )
    return match.becomes("contradiction") if is_figure or is_time else None


def _event(match: Match) -> list[Item] | None:
    verb = match.one("attribute")
    if (verb.value, verb.form) != ("event", "verb"):
        return None
    return match.becomes("event", attribute=verb.attribute, value="not" * bool(match.get("not")))


_MORE = "( ( and | or | link ) link? period )"

PERIOD_RULES: list[tuple[str, Rewrite]] = [
    (
        "(?<! not | when | between | and | or ) (?<! not link ) month (?! and | or | link month )",
        _month_of_year,
    ),
    ("period ( and | or | link ) period", _shared_year),
    ("^ ask .*", _asked_when),
    ("attribute", _events_as_rows),
    ("(?<= count | ask | most ) new condition* table | ^ new condition* table", _new_rows),
    ("asof period", _period),
    (f"( not link* )? attribute link* ( between | when )? period {_MORE}*", _period),
    (f"( not link* )? ( between | link )? period {_MORE}+", _period),
    ("( not link* )? when? period", _period),
    ("( not link* )? attribute", _event),
    ("extreme .", _latest),
]
