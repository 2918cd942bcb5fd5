"""What a spec's guards leave out."""

from specgen.spec.guards import PolicyParagraph
from specgen.spec.spec import Spec


def unenforced_provisions(spec: Spec) -> dict[str, list[PolicyParagraph]]:
    """For each policy that guards quote, the paragraphs that none of their rules quotes."""
    guards = [guard for guard in spec.guards if not guard.withheld]
    enforced = {(guard.policy, line) for guard in guards for line in guard.enforces}
    unenforced = {}
    for policy, paragraphs in spec.policies.items():
        # A quotation of a paragraph that is repeated word for word stands for each repeat.
        quoted = {each.text for each in paragraphs if (policy, each.line) in enforced}
        unenforced[policy] = [each for each in paragraphs if each.text not in quoted]
    return unenforced


def guard_warnings(spec: Spec, earlier: Spec) -> list[str]:
    staying = [guard.action for guard in earlier.guards if spec.component(guard.action)]
    lost = [action for action in staying if not spec.guard(action)]
    return [
        *(f"{action} had a guard, and now has none." for action in lost),
        *(guard.refusal for guard in spec.guards if guard.withheld),
    ]
