"""Seeded fuzzing: whatever a description holds, operations or diagnostics come out."""

import copy
import json
import os
import random

import pytest
import yaml
from support import write_files
from support.fake_service import INTEGER, TEXT, list_of, operation, record

from specgen import SpecgenError
from specgen.apis.catalog import Descriptions
from specgen.project.folder import Folder
from specgen.project.storage import read_spec, spec_text
from specgen.spec.migrations import FORMAT
from specgen.spec.spec import Spec

CASES = int(os.environ.get("FUZZ_CASES", "50"))
SETTINGS = "apis:\n  api: {openapi: api.txt, url_env: API_URL}"


def pet(itself):
    kind = {"type": "string", "enum": ["cat", "dog"], "default": "cat"}
    age = {"oneOf": [INTEGER | {"minimum": 0}, {"type": "null"}]}
    notes = {"additionalProperties": {"allOf": [TEXT, {"format": "date"}]}}
    return record(["id"], id=INTEGER, kind=kind, age=age, notes=notes, young=list_of(itself))


PET, OLD_PET = {"$ref": "#/components/schemas/Pet"}, {"$ref": "#/definitions/Pet"}
PAGE = record(items=list_of(PET), next_cursor=TEXT, total=INTEGER)
SIZE = INTEGER | {"maximum": 50, "default": 10}
EXAMPLE = {"content": {"application/json": {"example": [{"id": 1, "tags": ["a"]}]}}}
OPENAPI = {
    "openapi": "3.1.0",
    "paths": {
        "/pets": {
            "get": operation("listPets", PAGE, cursor=TEXT, limit=SIZE, kinds=list_of(TEXT)),
            "post": operation("addPet", PET, body=PET, headers={"X-Reason": TEXT}),
        },
        "/pets/{id}": {"get": operation("getPet", PET, path={"id": INTEGER}) | {"tags": ["pets"]}},
        "/tags": {"get": {"summary": "Tags", "responses": {"200": EXAMPLE}}},
    },
    "components": {"schemas": {"Pet": pet(PET)}},
}
SWAGGER = {
    "swagger": "2.0",
    "paths": {
        "/pets/{id}": {
            "parameters": [{"name": "id", "in": "path", **INTEGER}],
            "get": {
                "parameters": [
                    {"name": "page", "in": "query", **INTEGER},
                    {"name": "per_page", "in": "query", **SIZE},
                    {"name": "kinds", "in": "query", "collectionFormat": "ssv", **list_of(TEXT)},
                ],
                "responses": {"200": {"schema": list_of(OLD_PET)}},
            },
            "put": {"parameters": [{"name": "body", "in": "body", "schema": OLD_PET}]},
            "post": {"parameters": [{"name": "name", "in": "formData", **TEXT}]},
        }
    },
    "definitions": {"Pet": pet(OLD_PET)},
}
ODD = [
    *(None, True, 0, -1, 1.5, 10**40, float("inf"), float("nan")),
    *("", " ", "*", "é\n'\\", "\0", "{", "/{a}/{a}", "array", "object", "x" * 500),
    *([], [[]], [None], ["a", "a"], {}, {"": {}}, {"type": []}, {"type": "array"}),
]
KEYS = [
    *("$ref", "allOf", "oneOf", "items", "properties", "additionalProperties", "type", "enum"),
    *("required", "schema", "example", "name", "in", "get", "maximum", "default", "", "*", 7, None),
]


def places(node, pointer="#"):
    """Each value's holder, its key there, and a reference to the holder."""
    for key in list(node) if isinstance(node, dict) else range(len(node)):
        yield node, key, pointer
        if isinstance(node[key], dict | list):
            yield from places(node[key], f"{pointer}/{str(key).replace('/', '~1')}")


def mutated(document, chance):
    document = json.loads(json.dumps(document))
    for _ in range(chance.randint(1, 6)):
        every = [*places(document)] or [({"": 0}, "", "#")]
        (holder, key, pointer), (other, other_key, far) = chance.choices(every, k=2)
        near = chance.choice([pointer, f"{pointer}/{key}", far])  # the first two make cycles
        values = [chance.choice(ODD), other[other_key], [holder[key]], {"$ref": near}]
        value, roll = copy.deepcopy(chance.choice(values)), chance.random()
        if roll < 0.15:
            del holder[key]
        elif roll < 0.3 and isinstance(holder, dict):
            holder[chance.choice(KEYS)] = holder.pop(key)
        elif roll < 0.5 and isinstance(holder, dict):
            holder[chance.choice(KEYS)] = value
        else:
            holder[key] = value
    return document


def damaged(text, chance):
    start = chance.randrange(len(text))
    noise = chance.choice(["", "*a", "&a ", "\t", '"', "}", "<<: ", "? ", "---\n", "\\ud800"])
    return text[:start] + noise + text[start + chance.choice([0, 1, 40]) :]


def operations_in(root, text):
    """Reads a description as a build does, as far as a stored spec and the lines of a prompt."""
    folder = Folder.open(write_files(root, {"domain.yaml": SETTINGS, "api.txt": text}))
    spec = Spec(format=FORMAT, name="test")
    catalog = Descriptions(folder).catalog(spec, reserved=())
    spec = spec.with_components(*(catalog[name] for name in catalog))
    assert all(catalog.signature(name).startswith(name) for name in catalog)
    assert {*catalog.nearest_names("pets")} <= {*catalog}
    stored = read_spec(write_files(root, {"spec.yaml": spec_text(spec)}) / "spec.yaml")
    assert [c.content_hash for c in stored.components] == [c.content_hash for c in spec.components]
    return len(catalog)


@pytest.mark.slow
@pytest.mark.parametrize("written", [json.dumps, yaml.safe_dump], ids=["json", "yaml"])
@pytest.mark.parametrize("document", [OPENAPI, SWAGGER], ids=["openapi", "swagger"])
def test_a_mutated_description_gives_operations_or_a_diagnostic(tmp_path, document, written):
    whole, counts = operations_in(tmp_path, written(document)), []
    for seed in range(CASES):
        chance = random.Random(seed)
        text = written(mutated(document, chance), sort_keys=False)
        try:
            counts.append(operations_in(tmp_path, damaged(text, chance) if seed % 5 == 0 else text))
        except SpecgenError as error:
            assert "api.txt" in str(error), f"seed {seed}"
            counts.append(None)
        except Exception as error:
            error.add_note(f"seed {seed}")
            raise
    assert {whole, whole - 1, None} <= {*counts}


def replying(schema, more=""):
    reply = f"{{get: {{responses: {{200: {{schema: {schema}}}}}}}}}"
    return f"swagger: '2.0'\n{more}\npaths: {{/a: {reply}}}"


def levels(level, count=30):
    return "\n".join(["a0: &a0 {type: string}", *(level.format(n + 1, n) for n in range(count))])


@pytest.mark.parametrize(
    "level", ["a{0}: &a{0} {{allOf: [*a{1}, *a{1}]}}", "a{0}: &a{0} {{<<: [*a{1}, *a{1}]}}"]
)
def test_an_alias_bomb_is_refused(tmp_path, level):
    with pytest.raises(SpecgenError, match=r"api\.txt"):
        operations_in(tmp_path, replying("*a30", levels(level)))


@pytest.mark.parametrize("kind", ["allOf", "oneOf"])
def test_a_bomb_of_references_costs_only_its_operation(tmp_path, kind):
    level = "a{0}: {{KIND: [$ref: '#/a{1}', $ref: '#/a{1}']}}".replace("KIND", kind)
    assert operations_in(tmp_path, replying("{$ref: '#/a30'}", levels(level))) == 0


def test_a_long_chain_of_deep_schemas_costs_only_its_operation(tmp_path):
    level = "a{0}: " + "{{allOf: [" * 40 + "$ref: '#/a{1}'" + "]}}" * 40
    assert operations_in(tmp_path, replying("{$ref: '#/a45'}", levels(level, 45))) == 0
