"""A plan: goals that run as one conjunction and bind Answer."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property

from specgen.spec.terms import Compound, Term, Var, map_leaves, variables, walk, write

ANSWER = Var("Answer")


class Plan:
    """Immutable. `Engine.read_plan` makes one from text, and `lines` is how a spec stores it.

    >>> from specgen.spec.terms import call
    >>> plan = Plan([call("get_loans", Var("T")), call("count", Var("T"), ANSWER)])
    >>> str(plan), sorted(plan.functors)
    ('get_loans(T), count(T, Answer).', ['count', 'get_loans'])
    """

    def __init__(self, goals: Iterable[Term] = ()) -> None:
        self.goals = list(goals)

    @cached_property
    def lines(self) -> list[str]:
        """The text of each goal, in its one canonical spelling."""
        return [write(goal) for goal in self.goals]

    @property
    def functors(self) -> set[str]:
        """The name of every compound term at any depth: predicates, functions and operators."""
        return {part.name for part in walk(self.goals) if isinstance(part, Compound)}

    @property
    def atoms(self) -> set[str]:
        """Every name or text that stands as an argument."""
        return {part for part in walk(self.goals) if isinstance(part, str)}

    @property
    def names(self) -> set[str]:
        return self.functors | self.atoms

    @property
    def variables(self) -> list[Var]:
        return variables(self.goals)

    def renamed(self, rename: Callable[[Var], Var]) -> "Plan":
        """With other names for its variables. The anonymous variable stays anonymous."""

        def change(leaf: Term) -> Term:
            return rename(leaf) if isinstance(leaf, Var) and leaf.name != "_" else leaf

        return Plan(map_leaves(self.goals, change))

    def __add__(self, other: "Plan") -> "Plan":
        return Plan([*self.goals, *other.goals])

    def __iter__(self) -> Iterator[Term]:
        return iter(self.goals)

    def __len__(self) -> int:
        return len(self.goals)

    # By text, since Python takes 1, 1.0 and True for equal, and Prolog does not.
    def __eq__(self, other: object) -> bool:
        return isinstance(other, Plan) and self.lines == other.lines

    def __hash__(self) -> int:
        return hash(tuple(self.lines))

    def __str__(self) -> str:
        return f"{', '.join(self.lines)}."

    def __repr__(self) -> str:
        return f"<Plan {self}>"
