"""Singular forms go into approved definitions, and stems into matching."""

import pytest

from specgen.text.english import singular, stems

RELEASED = {"series": "sery", "movies": "movy", "analyses": "analyse", "data": "data"}


def test_singular_forms_stay_as_released_so_that_approvals_hold():
    assert {word: singular(word) for word in RELEASED} == RELEASED


@pytest.mark.parametrize(
    ("one", "several"), [("movie", "movies"), ("analysis", "analyses"), ("menu", "menus")]
)
def test_a_word_and_its_plural_have_the_same_stem(one, several):
    assert stems(one) == stems(several)
