"""Domains with theories of norms, for the tests."""

from support import shared, write_files

from specgen.norms.logic.source import Source
from specgen.project.folder import Folder
from specgen.spec.terms import write

LIBRARY_TEXT = """# Lending rules

(a) A member must return a book after four weeks.

(b) A renewed book need not be returned.

(c) Adopted by the board.
"""
LIBRARY_VOCABULARY = """
predicate(returned(book), "{1} is returned").
predicate(overdue(book), "{1} has been out for four weeks").
askable(overdue(_)).
"""
LIBRARY_A = """
rule(due, defeasible, o, returned(B), [overdue(B)]).
quote(due, "A member must return a book after four weeks.").
"""
LIBRARY_B = """
predicate(renewed(book), "{1} was renewed").
askable(renewed(_)).
rule(renewal, defeasible, p, ~returned(B), [renewed(B)]).
quote(renewal, "A renewed book need not be returned.").
sup(renewal, due).
"""
LIBRARY = f'source("lending.md", "Rule 7").{LIBRARY_VOCABULARY}{LIBRARY_A}{LIBRARY_B}'

EXPEDITING = """
source("402.65.md", "20 CFR 402.65", "https://www.ecfr.gov/current/title-20/section-402.65").
predicate(expedite(request), "the agency expedites {1}").
predicate(compelling_need(request), "there is a compelling need for {1}").
rule(expedite, defeasible, o, expedite(Q),
     [expedite_requested_with_request(Q), certified_statement(Q), compelling_need(Q)]).
rule(threat, defeasible, c, compelling_need(Q), [imminent_threat(Q)]).
rule(press, defeasible, c, compelling_need(Q), [disseminator(Q), urgency(Q)]).
rule(right, defeasible, c, compelling_need(Q), [right_at_risk(Q), not_elsewhere(Q)]).
"""
_ASKED = {
    "expedite_requested_with_request": "expediting was asked for together with {1}",
    "certified_statement": "{1} came with a certified statement",
    "imminent_threat": "{1} concerns a threat to someone's life or safety",
    "disseminator": "the maker of {1} mainly spreads information",
    "urgency": "the public urgently needs what {1} asks for",
    "right_at_risk": "a legal right hangs on {1}",
    "not_elsewhere": "what {1} asks for cannot be had elsewhere in time",
}
_QUOTED = [
    ("expedite", "(a)"),
    ("expedite", "(b)"),
    ("threat", "(a)(1)"),
    ("press", "(a)(2)"),
    ("right", "(a)(3)"),
]


def library(root, **files):
    write_files(root, {"docs/lending.md": LIBRARY_TEXT, "norms/lending.pl": LIBRARY, **files})
    return Folder.open(root)


def expediting(root):
    """20 CFR 402.65. The quotations are the first sentences of the public text's paragraphs."""
    text = shared("data/norms/texts/20-cfr-402.65.md").read_text(encoding="utf-8")
    said = {p.label: p.text.split(". ")[0] for p in Source("", "", "", text).paragraphs}
    clauses = [f"predicate({n}(request), {write(r)}). askable({n}(_))." for n, r in _ASKED.items()]
    clauses += [f"quote({rule}, {write(said[label])})." for rule, label in _QUOTED]
    late = "facts:\n- ~expedite_requested_with_request(q2)\n- certified_statement(q2)\n"
    files = {
        "docs/402.65.md": text,
        "norms/foia.pl": EXPEDITING + "\n".join(clauses),
        "norms/foia/late_expedite.yaml": late + "- imminent_threat(q2)\n",
    }
    return Folder.open(write_files(root, files))
