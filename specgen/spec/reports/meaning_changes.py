"""How what a table means differs between two specs."""

from dataclasses import dataclass

from specgen.spec.components import Model
from specgen.spec.meanings import Label, Meaning, Snapshot, Unit


@dataclass(frozen=True)
class MeaningChange:
    table: str
    meaning: Meaning
    is_removal: bool

    @property
    def code(self) -> str:
        return "meaning-removed" if self.is_removal else "meaning-added"

    @property
    def is_breaking(self) -> bool:
        """Whether a question may now be read otherwise, or the checker may refuse its plan."""
        if self.is_removal:
            return not isinstance(self.meaning, Label)
        return isinstance(self.meaning, Snapshot | Unit)

    def __str__(self) -> str:
        holds = "no longer holds" if self.is_removal else "now holds"
        return f"This {holds} of {self.table}: {self.meaning.statement()}"


def meaning_changes(old: Model, new: Model) -> list[MeaningChange]:
    before, after = ({m.content_hash(new.table): m for m in model.meanings} for model in (old, new))
    return [
        *(MeaningChange(old.table, m, True) for key, m in before.items() if key not in after),
        *(MeaningChange(new.table, m, False) for key, m in after.items() if key not in before),
    ]
