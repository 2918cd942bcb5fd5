"""Expansion with no model, where a date has no stored values to vary it by."""

import pytest
from support import built

from specgen.data.catalog import open_catalog
from specgen.data.value_index import ValueIndex
from specgen.planning.builtin.reader import Reader
from specgen.planning.builtin.semantics.schema import Schema
from specgen.planning.builtin.variation import variations
from specgen.project.folder import Folder
from specgen.project.storage import built_spec
from specgen.spec.columns import Column
from specgen.spec.components import Model
from specgen.spec.implementations import Python

FILES = {"data/loans.csv": "id,loan_date,fine\n1,2024-01-05,0.5\n2,2024-02-06,2.5\n"}
PROPOSED = Model(
    kind="model",
    implementation=Python(),
    name="get_visits",
    definition="One row for each visit.",
    table="visits",
    columns=[Column(name="visit_date", type="date"), Column(name="fee", type="number")],
)


@pytest.fixture(scope="module")
def reader(tmp_path_factory):
    with built(tmp_path_factory.mktemp("library"), FILES) as domain:
        folder = Folder.open(domain.path)
    values = ValueIndex(open_catalog(folder), [], None)
    yield Reader(Schema([*built_spec(folder).components, PROPOSED]), values)
    values.close()


@pytest.mark.parametrize(
    ("seed", "variation"),
    [
        ("How many visits are there?", "How many visits are there in each month?"),
        ("How many visits were in May 2024?", "How many visits were in May 2024 in each month?"),
        ("What is the total fine today?", "What is the average fine today?"),
        ("What was the total fine yesterday?", "What was the average fine yesterday?"),
        ("How many loans were in May 2024?", "How many loans were in January 2024?"),
    ],
)
def test_a_seed_with_a_date_is_varied(reader, seed, variation):
    assert variation in list(variations(seed, reader))
