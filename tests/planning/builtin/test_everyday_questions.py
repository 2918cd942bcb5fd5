"""Everyday questions in made-up businesses: none is answered wrongly, and most are answered."""

import pytest
from support.everyday import write_business

import specgen

LEAST_RIGHT = {"charity": 46, "wholesaler": 40, "clinic": 49, "lettings": 38, "college": 37}


@pytest.mark.slow
@pytest.mark.parametrize("name", LEAST_RIGHT)
def test_no_answer_is_wrong(name, tmp_path):
    cases = write_business(name, tmp_path)
    with specgen.Domain(tmp_path) as domain:
        domain.build(yes=True, expand=0)
        replies = [(case, domain.ask(case["question"])) for case in cases]
    assert [case["question"] for case, reply in replies if reply.status == "error"] == []
    answered = [(case, reply) for case, reply in replies if reply.status == "answered"]
    wrong = [
        case["question"]
        for case, reply in answered
        if case["answer"] is None or not any(map(reply.matches, [case["answer"], *case["also"]]))
    ]
    assert wrong == []
    assert len(answered) >= LEAST_RIGHT[name]
