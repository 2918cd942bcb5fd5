"""Dates in a known answer are read as they are in a table."""

import pytest

from specgen.spec.answers import matches


@pytest.mark.parametrize(
    "known", ["31/01/2024", "1/31/24", "31.01.2024", "31-Jan-24", "Wed, January 31st, 2024"]
)
def test_a_spelled_date_equals_its_day_and_no_other(known):
    assert matches(known, [["2024-01-31"]])
    assert not matches(known, [["2024-01-30"]])


def test_a_time_of_day_counts():
    assert matches("31 Jan 2024 22:30 +01:00", [["2024-01-31T21:30:00"]])
    assert not matches("31 Jan 2024 9:30 AM", [["2024-01-31T21:30:00"]])


def test_one_order_of_day_and_month_holds_for_a_whole_answer():
    known = ["01/02/2024", "13/02/2024"]
    assert matches(known, [["2024-02-01"], ["2024-02-13"]])
    assert not matches(known, [["2024-01-02"], ["2024-02-13"]])


def test_a_text_that_looks_like_a_date_still_equals_itself():
    assert matches("10.11.12", [["10.11.12"]])
