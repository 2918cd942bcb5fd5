"""YAML in and out. Every error names a file and a line."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from operator import getitem
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, get_args

import yaml
from pydantic import BaseModel, ValidationError

from specgen.diagnostics import SpecgenError, suggest
from specgen.files.size_limits import NESTING, YAML_REPEATS
from specgen.files.text_files import read_text

Shape = TypeVar("Shape", bound=BaseModel)

if TYPE_CHECKING:
    _SafeLoader = yaml.SafeLoader
else:
    _SafeLoader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


class _Loader(_SafeLoader):
    """Reads `NO`, `007`, `12:30` and `2024-01-31` as text, and refuses duplicate keys."""

    yaml_implicit_resolvers: dict[Any, Any] = {}

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        seen = set()
        for key, _ in node.value:
            if isinstance(key, yaml.ScalarNode):
                if key.value in seen:
                    problem = f"the key {key.value!r} is given twice"
                    raise yaml.MarkedYAMLError(problem=problem, problem_mark=key.start_mark)
                seen.add(key.value)
        return super().construct_mapping(node, deep)


for _tag, _pattern in {
    "null": "~|null|Null|NULL|",
    "bool": "true|True|TRUE|false|False|FALSE",
    "int": "-?(0|[1-9][0-9]{0,299})",
    "float": r"-?[0-9]+\.[0-9]+([eE][-+][0-9]+)?",
    "merge": "<<",
}.items():
    _Loader.add_implicit_resolver(f"tag:yaml.org,2002:{_tag}", re.compile(f"^({_pattern})$"), None)


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True

    def represent_text(self, text: str) -> yaml.ScalarNode:
        # PyYAML reads the rarer line breaks back as spaces unless they are escaped.
        style = '"' if re.search("[\x85\u2028\u2029]", text) else "|" if "\n" in text else None
        return self.represent_scalar("tag:yaml.org,2002:str", text, style)

    def represent_fields(self, fields: dict[str, Any]) -> yaml.MappingNode:
        is_flat = all(isinstance(value, str | int) for value in fields.values())
        inline = is_flat and "\\n" not in str(fields) and len(fields) > 1 and len(str(fields)) < 85
        return self.represent_mapping("tag:yaml.org,2002:map", fields.items(), flow_style=inline)

    def represent_items(self, items: list[Any]) -> yaml.SequenceNode:
        words = all(not isinstance(i, list | dict) and len(str(i)) < 25 for i in items)
        inline = words and not any("(" in str(item) for item in items)
        return self.represent_sequence("tag:yaml.org,2002:seq", items, flow_style=inline)


_Dumper.add_representer(str, _Dumper.represent_text)
_Dumper.add_representer(dict, _Dumper.represent_fields)
_Dumper.add_representer(list, _Dumper.represent_items)


def dump_yaml(data: object) -> str:
    return yaml.dump(data, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=100)


@dataclass(frozen=True)
class Document:
    """A YAML file's data, and the line number of each part of it."""

    path: Path
    data: Any
    root: yaml.Node | None

    def where(self, *keys: str | int) -> str:
        node, line = self.root, 0
        for key in keys:
            if isinstance(node, yaml.SequenceNode) and isinstance(key, int) and node.value[key:]:
                node = node.value[key]
                line = node.start_mark.line if node else line
            elif isinstance(node, yaml.MappingNode):
                for name, value in node.value:
                    if name.value == key:
                        node, line = value, name.start_mark.line
        return f"{self.path}:{line + 1}"

    def validate(self, shape: type[Shape], *inside: str) -> Shape:
        """Validate the document, or the part of it under the keys `inside`."""
        data = reduce(getitem, inside, self.data)
        try:
            return shape.model_validate({} if data is None else data)
        except ValidationError as error:
            keys, problem = first_problem(error, inside)
            first = error.errors()[0]
            is_unknown = first["type"] == "extra_forbidden"
            hint = suggest(keys[-1], _keys_at(shape, first["loc"][:-1])) if is_unknown else ""
            raise SpecgenError("bad-value", problem, self.where(*keys), hint) from None


def _keys_at(shape: Any, path: Sequence[str | int]) -> list[str]:
    """The field names that a pydantic model allows at a path, which may cross lists and dicts."""
    for key in path:
        fields = getattr(shape, "model_fields", {})
        shape = fields[key].annotation if key in fields else (None, *get_args(shape))[-1]
    return list(getattr(shape, "model_fields", {}))


def load_yaml(path: Path) -> Document:
    text = read_text(path)
    try:
        _check_size(text, path)
        loader = _Loader(text)
        root = loader.get_single_node()
        return Document(path, loader.construct_document(root) if root else None, root)
    except yaml.MarkedYAMLError as error:
        # An unclosed quote or bracket is noticed at the end of the file; name where it opened.
        mark = error.problem_mark
        if error.context_mark and (not mark or mark.index >= len(text.rstrip())):
            mark = error.context_mark
        line, problem = mark.line + 1 if mark else 1, error.problem
        if "nesting depth" in str(problem):  # the scanner reads ahead, to a limit of its own
            raise NESTING.exceeded(f"{path}:{line}") from None
    except yaml.reader.ReaderError as error:
        line, problem = text.count("\n", 0, error.position) + 1, error.reason
    is_filter = re.search(r"filter: *\[", "".join(text.split("\n")[line - 1 : line]))
    hint = 'A filter needs quotes around it: "[>, days, 2]".' if is_filter else ""
    raise SpecgenError("bad-yaml", f"this is not valid YAML: {problem}.", f"{path}:{line}", hint)


@dataclass
class _Extent:
    """The size and depth of a value once its aliases are expanded."""

    anchor: str | None = None
    values: int = 1
    depth: int = 0


def _check_size(text: str, path: Path) -> None:
    """Check the limits on the parser's events, since a deep document overflows libyaml's stack."""
    unclosed, repeated = [_Extent()], 0
    anchored: dict[str | None, _Extent] = {}
    for event in yaml.parse(text, _Loader):
        anchor = getattr(event, "anchor", None)
        if (tag := getattr(event, "tag", None)) not in (None, "!", "tag:yaml.org,2002:str"):
            raise _invalid(f"the tag {tag} is not read", event)
        if isinstance(event, yaml.ScalarEvent):
            unclosed[-1].values += 1
            continue
        if isinstance(event, yaml.CollectionStartEvent):
            unclosed.append(_Extent(anchor))
            ended = _Extent(values=0, depth=-1)
        elif isinstance(event, yaml.CollectionEndEvent):
            ended = unclosed.pop()
            anchored[ended.anchor] = ended
        elif isinstance(event, yaml.AliasEvent):
            if any(outer.anchor == anchor for outer in unclosed):
                raise _invalid(f"*{anchor} holds itself", event)
            ended = anchored.get(anchor, _Extent())
            repeated += ended.values
        else:
            continue
        unclosed[-1].values += ended.values
        unclosed[-1].depth = max(unclosed[-1].depth, ended.depth + 1)
        where = f"{path}:{event.start_mark.line + 1 if event.start_mark else 1}"
        NESTING.check(len(unclosed) + ended.depth, where)
        YAML_REPEATS.check(repeated, where)


def _invalid(problem: str, event: Any) -> yaml.MarkedYAMLError:
    return yaml.MarkedYAMLError(problem=problem, problem_mark=event.start_mark)


def first_problem(
    error: ValidationError, inside: Sequence[str] = ()
) -> tuple[Sequence[str | int], str]:
    """The path to the first invalid value, and a sentence about it."""
    problem = error.errors()[0]
    keys = (*inside, *problem["loc"])
    name = ".".join(map(str, keys)) or "the content"
    match problem["type"]:
        case "extra_forbidden":
            return keys, f"{name} is not a known key."
        case "missing":
            return keys, f"{name} is missing."
        case "model_type" | "dict_type":
            return keys, f"{name} should be a mapping of keys to values."
    return keys, f"{name}: {problem['msg'].removeprefix('Value error, ')}."
