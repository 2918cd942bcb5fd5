"""A made-up boat hire business, and what its reviewer decides."""

import json

from specgen import Decision

SETTINGS = """\
name: boat hire
description: Rowing boats and canoes, hired by the hour.
tables:
  repairs:
    key: repair_id
    columns: {repair_id: integer, boat_id: {type: integer, references: boats}, cost: number}
glossary:
  overdue:
    table: hires
    filter: "[>, minutes_late, 0]"
  takings:
    table: hires
    measure: sum(hours * rate)
  wear:
    table: boats
    type: number
    reads: [hires]
    means: The hours that a boat has been on the water, times its seats.
  resale value:
    table: boats
    type: number
    unit: euros
"""
BOATS = """\
boat_id,boat_name,kind,seats,rate,price
1,Heron,rowing,4,12,2350
2,Otter,canoe,2,8,1140
3,Teal,canoe,3,9,1475
4,Pike,rowing,6,15,3980
"""
HIRES = """\
hire_id,boat_id,jetty,hours,minutes_late,hired_on
1,1,North,2,0,2025-05-03
2,1,South,3,20,2025-05-04
3,2,North,1,5,2025-05-10
4,3,North,4,0,2025-05-17
5,4,South,2,45,2025-06-01
6,2,South,5,0,2025-06-07
7,4,North,1,12,2025-06-08
"""
TERMS = "# Terms of hire\n\n1. We must charge a fee for a hire that ends over 15 minutes late.\n"
THEORY = """\
source("terms.md", "Terms of hire").

controller(must_charge, obl(charge(H))).

predicate(charge(hire), "we charge a fee for {1}").
predicate(minutes_late(hire, number), "{1} ended {2} minutes late").
askable(minutes_late(_, _)).

rule(late_fee, defeasible, o, charge(H), [minutes_late(H, M), M > 15]).
quote(late_fee, "We must charge a fee for a hire that ends over 15 minutes late.").
"""
TOOL = '''\
"""How much each boat has been used."""


def wear(boats, hires):
    for boat in boats:
        hours = sum(hire["hours"] for hire in hires if hire["boat_id"] == boat["boat_id"])
        yield {**boat, "wear": hours * boat["seats"]}
'''
SEEDS = [
    {"question": "How many hires are overdue?"},
    {"question": "What are the takings by jetty?"},
    {"question": "What is the highest wear?"},
    {"question": "What is the average resale value?"},
    {"question": "What is the total cost of repairs?"},
    {"question": "How many hires are there?"},
    {"question": "What is the lowest rate?"},
    {"question": "What is the outlay of Heron?", "answer": 2350},
    {"question": "What is the outlay of Teal?", "answer": 1475},
    {
        "question": "How many late fees are due?",
        "answer": 2,
        "plan": [
            "get_hires(Hires)",
            "must_charge(Hires, Decided)",
            "summarize(Decided, [], [fees = where(count, [must_charge, true])], Answer)",
        ],
    },
]
FILES = {
    "domain.yaml": SETTINGS,
    "questions.jsonl": "".join(json.dumps(seed) + "\n" for seed in SEEDS),
    "data/boats.csv": BOATS,
    "data/hires.csv": HIRES,
    "docs/terms.md": TERMS,
    "norms/fees.pl": THEORY,
    "tools/wear.py": TOOL,
}


def decisions(review):
    return [Decision(item=item.id, **_verdict(item)) for item in review.items]


def _verdict(item):
    if item.id == "component:overdue":
        clause = item.content["clause"].replace("minutes_late, 0]", "minutes_late, 10]")
        return {"action": "approve", "changes": {"clause": clause}}
    if item.id.startswith("plan:") and item.title == "How many hires are there?":
        plan = ["get_hires(Hires)", "summarize(Hires, [], [hires_made = count], Answer)"]
        return {"action": "approve", "changes": {"plan": plan}}
    if item.id.startswith("plan:") and item.title == "What is the lowest rate?":
        return {"action": "reject", "reason": "Rates change with the season."}
    return {"action": "approve"}
