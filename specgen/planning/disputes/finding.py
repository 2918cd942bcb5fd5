"""Finding the terms that two controllers compute differently, even inside their clauses."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

from specgen.planning.disputes.lineage import Lineage, Meaning, is_count
from specgen.spec.components import Controller
from specgen.spec.disputes import Dispute, Reading
from specgen.spec.reports.conflicts import names_of
from specgen.spec.spec import Spec
from specgen.spec.terms import Term
from specgen.text.english import stems
from specgen.text.names import spoken
from specgen.text.similarity import content_words

_GENERIC = frozenset(
    stems(
        "all amount average avg base change count cumulative current date day denominator delta"
        " diff difference end first flag fraction grand group high hour id index item key label"
        " last latest low max maximum mean median min minimum minute month name next num number"
        " numerator overall part pct per percent percentage period position prev previous prior"
        " quantity quarter rank rate ratio result row running score share size start sum time"
        " total value week whole year"
    )
)
"""A name made only of these says what kind of figure it is, and not of what."""
_Claim = tuple[Controller, Meaning]


def with_disputes(spec: Spec, earlier: Spec, read: Callable[[str], Sequence[Term]]) -> Spec:
    """The spec with its disputes brought up to date. `earlier` is that of the last build."""
    lineage, terms = Lineage(spec, read), dict[tuple[str, ...], str]()
    claims: dict[tuple[str, ...], list[_Claim]] = defaultdict(list)
    for controller in sorted(spec.controllers, key=lambda c: not c.declared):
        if controller.clause and not controller.fragment:
            own = {stems(term): (term, meaning) for term, meaning in _claims(controller, lineage)}
            for words, (term, meaning) in own.items():
                terms.setdefault(words, term)
                claims[words].append((controller, meaning))
    pinned = {c.content_hash for c in earlier.controllers if c.is_approved}
    pinned_names = {c.name for c in spec.controllers if c.content_hash in pinned}
    known = {stems(dispute.term) for dispute in earlier.disputes if not dispute.is_inherited}
    disputes = []
    for words in sorted(claims):
        dispute = Dispute(term=terms[words], readings=_readings(claims[words]))
        if len(dispute.readings) > 1:
            is_inherited = words not in known and pinned_names.issuperset(dispute.controllers)
            disputes.append(dispute.but(is_inherited=is_inherited))
    return spec.but(disputes=disputes)


def _claims(controller: Controller, lineage: Lineage) -> Iterator[tuple[str, Meaning]]:
    """What questions call it, if it gives one figure or only filters, and its clause's columns."""
    defined, rows = lineage.of(controller)
    figures = [defined[c.name] for c in controller.output.columns if c.name in defined]
    is_filter = rows.conditions and controller.output.extends and not controller.output.columns
    if is_filter or len(figures) == 1:
        meaning = rows if is_filter else figures[0]
        terms = names_of(controller).values()
        yield from ((t, meaning) for t in terms if controller.declared or _is_term(t, meaning))
    yield from ((spoken(name), m) for name, m in defined.items() if _is_term(name, m))


def _is_term(name: str, meaning: Meaning) -> bool:
    """Whether a name is more than a working one, such as `total`, or `loans` for their count."""
    words = {word for word in content_words(name) if len(word) > 1} - _GENERIC
    counted = set(stems(" ".join(meaning.tables))) if is_count(meaning) else set()
    return bool(words - counted)


def _readings(claims: Sequence[_Claim]) -> list[Reading]:
    """A controller that builds on another with the same term refines it, and is no rival."""
    names = {controller.name for controller, _ in claims}
    groups: list[list[_Claim]] = []
    for claim in (claim for claim in claims if names.isdisjoint(claim[0].uses)):
        alike = (group for group in groups if all(claim[1].agrees_with(m) for _, m in group))
        if group := next(alike, None):
            group.append(claim)
        else:
            groups.append([claim])
    return [
        Reading(controllers=[c.name for c, _ in group], meaning=group[0][1].in_english())
        for group in groups
    ]
