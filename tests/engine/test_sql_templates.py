import pytest
from sqlglot import exp, parse_one

from specgen.engine.worker import sql_templates
from specgen.engine.worker.exact_numbers import with_decimals
from specgen.engine.worker.sql_text import sql_text


def query(value="1", divisor="100", is_shared=True):
    text = f"""SELECT CAST(a AS DOUBLE) / NULLIF({divisor}, 0) AS b FROM t
        WHERE a > {value} AND c IN ('x', {value}) AND d < CAST({value} AS DATE) LIMIT {divisor}"""
    step = parse_one(text, read="duckdb")
    left, right = (
        exp.Subquery(this=rows, alias=exp.TableAlias(this=exp.to_identifier(name)))
        for name, rows in (("l", step), ("r", step if is_shared else step.copy()))
    )
    joins = [exp.Join(this=right)]
    return exp.Select(expressions=[exp.Star()], from_=exp.From(this=left), joins=joins)


@pytest.mark.parametrize(
    ("changes", "times_written"),
    [
        ({"value": "2.5"}, 1),
        ({"value": r"'O''Fallon \ {0} %s é'"}, 1),
        ({"value": "-1"}, 2),
        ({"value": "NULL"}, 2),
        ({"divisor": "7"}, 2),
        ({"is_shared": False}, 2),
    ],
)
def test_a_template_gives_the_text_that_the_query_itself_would(monkeypatch, changes, times_written):
    written, templates = [], sql_templates.SqlTemplates()
    monkeypatch.setattr(sql_templates, "sql_text", lambda q: written.append(q) or sql_text(q))
    for each in (query(), query(**changes)):
        assert templates.exact_text(each) == sql_text(with_decimals(each))
    assert len(written) == times_written
