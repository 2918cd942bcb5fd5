import itertools

from specgen.search import Log, guess_and_check


def test_an_oracle_reads_what_the_check_wrote():
    def check(guess, log):
        log.note("low" if guess < 3 else "right")
        return guess if guess == 3 else None

    def oracle(log):
        return log.entries.count("low") + 1

    assert next(guess_and_check(oracle, check, Log(), steps=5)) == 3


def test_a_stubborn_oracle_neither_loops_nor_gets_past_the_check():
    checked, guesses = [], itertools.cycle("ab")
    found = guess_and_check(
        lambda _: next(guesses), lambda g, _: checked.append(g), Log(), steps=50
    )
    assert list(found) == []
    assert checked == ["a", "b"]
