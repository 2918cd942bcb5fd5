"""What names and descriptions say about which table a column refers to."""

import re
from dataclasses import dataclass
from enum import IntEnum
from itertools import takewhile

from specgen.data.meanings.evidence import says, vocabulary
from specgen.data.readers.parts import ROW_ID
from specgen.data.schema.profiling import is_identifier
from specgen.spec.columns import Column
from specgen.spec.components import Model
from specgen.text.english import stems

_ENDINGS = vocabulary(
    "id identifier ident key code cd number no num nbr nr ref reference uuid guid fk pk sk"
)
_RUN_ON_ENDING = re.compile(r"(?<=[a-z]{3})(id|key|code|no|num)$")
_UNNAMED = re.compile(r"(column|unnamed)_\d+|index|position")
_ROW_NUMBERS = re.compile(rf"{ROW_ID}(_\d+)?")
_NATURAL_KEYS = vocabulary("name sku symbol slug username login email isbn abbreviation")
_TABLE_AFFIXES = vocabulary("tbl tb t dim d fact fct f ref lkp lookup stg raw master mst table")
_CUSTOMERS = "customer client user member buyer shopper subscriber guest patron person party"
_STAFF = "employee staff user person worker agent rep salesperson clerk cashier personnel party"
_SYNONYMS = [
    vocabulary(words)
    for words in (
        _CUSTOMERS,
        _STAFF,
        "supplier vendor seller merchant provider",
        "product item article sku good",
        "store shop branch outlet location site",
        "company organization organisation org firm business",
        "order purchase sale",
        "invoice bill",
    )
]
_PEOPLE = vocabulary(f"{_CUSTOMERS} {_STAFF}")
_PERSONAL_ROLES = vocabulary(
    "manager supervisor boss mentor reviewer approver author owner assignee reporter requester"
    " sender recipient receiver referrer creator editor holder payer payee by"
)
_OWN_ROLES = vocabulary("parent predecessor successor previous prev prior next original")
_SUPERIORS = vocabulary("manager mgr supervisor boss mentor")


class Likeness(IntEnum):
    NONE = 0
    HINTED = 1
    """A short form, a synonym or a role, as `cust_no` and `buyer_id` are for customers."""
    SHARED = 2
    """It has the name of the table's key, or its description names the table."""
    NAMED = 3
    """It has the table's name."""


@dataclass(frozen=True)
class Named:
    """A column, with its name taken apart."""

    model: Model
    column: Column
    subject: tuple[str, ...]
    """The words of its name, without its table's prefix and an ending such as `id`."""
    has_ending: bool
    entity: tuple[str, ...]
    """The words of its table's name."""

    def __str__(self) -> str:
        return f"{self.model.table}.{self.column.name}"

    @property
    def names_own_table(self) -> bool:
        own = self.subject[:-1] if {*self.subject[-1:]} & _NATURAL_KEYS else self.subject
        if not own or _spelled(own) == _spelled(self.entity):
            return True
        return self.is_first and (own == self.entity[-1:] or _is_short_for(own, self.entity))

    @property
    def is_first(self) -> bool:
        return self.column.name == self.model.columns[0].name


def named_columns(model: Model) -> list[Named]:
    """The columns that could hold keys: whole numbers and texts."""
    prefix = _shared_prefix([column.name for column in model.columns])
    words = stems(model.table)
    entity = tuple(word for word in words if word not in _TABLE_AFFIXES) or words
    return [
        Named(model, column, *_taken_apart(column.name.removeprefix(prefix)), entity)
        for column in model.columns
        if column.type in ("integer", "text") and not column.empty
        if not _UNNAMED.fullmatch(column.name)
    ]


def _shared_prefix(names: list[str]) -> str:
    """
    >>> _shared_prefix(["p_partkey", "p_price"]), _shared_prefix(["xinvid", "xinvamt", "xinvday"])
    ('p_', 'xinv')
    """
    prefix = _common_start(names) if len(names) > 1 else ""
    if "_" in prefix:
        first = prefix.partition("_")[0]
        return f"{first}_" if len(first) <= 3 else ""
    return prefix if len(prefix) > 1 and len(names) > 2 and "_" not in "".join(names) else ""


def _common_start(words: list[str]) -> str:
    shared = takewhile(lambda letters: len({*letters}) == 1, zip(*words, strict=False))
    return "".join(letters[0] for letters in shared)


def _taken_apart(name: str) -> tuple[tuple[str, ...], bool]:
    """
    >>> [_taken_apart(name) for name in ["fk_shop", "shopkey", "paid", "number_of_shops"]]
    [(('shop',), True), (('shop',), True), (('paid',), False), (('number', 'of', 'shop'), False)]
    """
    if not name.endswith("id") or is_identifier(name):
        name = _RUN_ON_ENDING.sub(r"_\1", name)
    words = subject = stems(name)
    while subject and subject[-1] in _ENDINGS:
        subject = subject[:-1]
    if subject[:1] in (("id",), ("fk",), ("pk",)):
        subject = subject[1:]
    return subject, subject != words


def likeness(source: Named, target: Named) -> Likeness:
    subject, entity = source.subject, target.entity
    if source.model is target.model:
        return _likeness_within(source, target)
    if not subject:
        return Likeness.NONE
    # A number with no ending, such as `open_orders`, is more often a count than a key.
    is_marked = source.has_ending or source.column.type == "text"
    if _ends_with(subject, entity) or _spelled(subject) == _spelled(entity):
        return Likeness.NAMED if is_marked else Likeness(source.column.name[-1] != "s")
    if target.subject and _ends_with(subject, target.subject):
        is_same = subject == target.subject and source.has_ending == target.has_ending
        if (source.has_ending and target.has_ending) or (is_same and not _is_generic(source)):
            return Likeness.NAMED if target.names_own_table else Likeness.SHARED
    if not is_marked and subject[-1] != "by":
        return Likeness.NONE
    description = source.column.description
    is_described = source.has_ending and says(description, "references|refers to|foreign key")
    if is_described and {*entity} <= {*stems(description)}:
        return Likeness.SHARED
    return Likeness(_is_hinted(source, target))


def _likeness_within(source: Named, target: Named) -> Likeness:
    """`parent_no` and `replaced_policy_key` may name another row of their own table."""
    words, own = {*source.subject}, {*target.entity, *target.subject}
    if not source.has_ending or source.is_first or words <= own:
        return Likeness.NONE
    if words - own <= _OWN_ROLES:
        return Likeness.NAMED
    is_superior = words & _SUPERIORS and own & _PEOPLE
    return Likeness(bool(is_superior) or _ends_with(source.subject, target.entity))


def _is_hinted(source: Named, target: Named) -> bool:
    last, kind = source.subject[-1], target.entity[-1]
    if last in _PERSONAL_ROLES and kind in _PEOPLE:
        return True
    return source.has_ending and (
        last == kind
        or any({last, kind} <= group for group in _SYNONYMS)
        or _is_short_for(source.subject, target.entity)
        or _is_short_for((last,), (kind,))
        or _is_short_for(target.entity, (last,))
    )


def _is_generic(named: Named) -> bool:
    """Whether any table might have such a column of its own, as with `name` or `rank`."""
    is_numbering = named.column.unique and named.column.type == "integer"
    return is_numbering or named.subject in (("name",), ("email",))


def _ends_with(words: tuple[str, ...], ending: tuple[str, ...]) -> bool:
    return words[-len(ending) :] == ending


def _spelled(words: tuple[str, ...]) -> str:
    return "".join(words)


def _is_short_for(short: tuple[str, ...], full: tuple[str, ...]) -> bool:
    """
    >>> [_is_short_for((w,), ("department",)) for w in ["dep", "dept", "date", "part"]]
    [True, True, False, False]
    """
    letters, whole = _spelled(short), _spelled(full)
    if len(full) > 1 and letters == "".join(word[0] for word in full):
        return True
    start = _common_start([letters, whole])
    rest = letters[len(start) :]
    # After its start, a short form drops the vowels.
    is_contracted = not {*rest} & {*"aeiou"} and re.search(".*".join(rest), whole[len(start) :])
    return len(letters) > 2 and bool(start) and bool(is_contracted)


def can_be_referred_to(named: Named) -> bool:
    """In a small table many columns are unique by chance, so the name must suit a key too."""
    model, column = named.model, named.column
    if _ROW_NUMBERS.fullmatch(column.name) and named.subject != named.entity:
        return False  # They follow the order of the file, which no other file knows.
    if not column.unique or any(join.column == column.name for join in model.joins):
        return [column.name] == model.key and named.names_own_table and column.unique
    is_natural = column.type == "text" and bool({*named.subject[-1:]} & _NATURAL_KEYS)
    is_marked = named.has_ending or is_natural
    return (
        named.is_first or [column.name] == model.known_key or (is_marked and named.names_own_table)
    )
