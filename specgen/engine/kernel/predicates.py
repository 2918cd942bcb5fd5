"""The kernel: the fixed predicates that every plan and component is made of.

The checker and a run call the same functions, so they cannot disagree about a name or a type.
templates/prompts/kernel.md documents them for people and for models.
"""

from specgen.engine.kernel import (
    anomaly,
    as_of,
    displays,
    joins,
    knowledge,
    operations,
    provided,
    tables,
    unions,
    unnesting,
    values,
)

_MODULES = (
    tables,
    joins,
    unions,
    as_of,
    unnesting,
    values,
    anomaly,
    knowledge,
    displays,
    provided,
    operations,
)

KERNEL = {
    (predicate.name, predicate.inputs + predicate.outputs): predicate
    for module in _MODULES
    for predicate in module.PREDICATES
}
