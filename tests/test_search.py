import itertools
import re
import sys

from hypothesis import given
from hypothesis import strategies as st
from support import PROJECT, run
from support.fake_model import prompt_of

from specgen import ModelOracle
from specgen.search import Log, choices, guess_and_check, random_oracle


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


@given(
    guesses=st.lists(st.none() | st.integers(0, 9), min_size=1),
    good=st.sets(st.integers(0, 9)),
    steps=st.integers(0, 30),
)
def test_no_oracle_makes_the_search_loop_or_return_what_was_not_checked(guesses, good, steps):
    endless, asked, checked = itertools.cycle(guesses), [], []

    def oracle(log):
        log.entries[:] = ["Everything passed."]
        asked.append(next(endless))
        return asked[-1]

    def check(guess, _):
        checked.append(guess)
        return guess if guess in good else None

    found = list(guess_and_check(oracle, check, Log(), steps))
    assert len(asked) <= steps and len(set(checked)) == len(checked)
    assert found == [guess for guess in checked if guess in good]


@given(
    size=st.integers(0, 12),
    picks=st.lists(st.integers() | st.floats() | st.text() | st.none(), min_size=1),
)
def test_no_oracle_can_skip_repeat_or_invent_an_option(size, picks):
    endless = itertools.cycle(picks)
    chosen = choices(range(size), lambda *_: (next(endless), "Trust me"), "Which?", Log())
    assert sorted(chosen) == list(range(size))


def test_a_seed_fixes_the_random_oracle():
    first, again, other = ([*choices(range(9), random_oracle(n), "", Log())] for n in (1, 1, 2))
    assert first == again != other


def test_a_model_chooses_by_the_log_and_may_talk_nonsense(model):
    model.queue = [{"option": 3, "reason": "2 * 4 is 8"}, "Hmm.", {"option": 99}]
    log = Log(["2 + 4 is not 8."])
    assert "".join(choices("+-*/", ModelOracle("mock"), "Which?", log)) == "*+-/"
    assert "2 + 4 is not 8." in prompt_of(model.requests[0])
    assert log.entries[1] == "Chose *: 2 * 4 is 8."


def test_the_documented_puzzle():
    page = (PROJECT / "docs/search.md").read_text(encoding="utf-8")
    example, printed = re.search(r"```python\n(.*?)```.*?```text\n(.*?)```", page, re.S).groups()
    assert run(sys.executable, "-c", example).stdout == printed
