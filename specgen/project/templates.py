"""The Jinja templates of prompts and outputs. A domain's own templates/ shadows specgen's."""

import json
import re
from collections.abc import Callable, Collection
from functools import partial
from pathlib import Path
from typing import Any

import jinja2

from specgen.diagnostics import SpecgenError
from specgen.resources import bundled
from specgen.spec.interfaces import argument_notes, column_list, mode_line, parameter_notes
from specgen.spec.terms import write
from specgen.text.english import counted, listed


class Templates:
    def __init__(self, shadows: Path) -> None:
        self._environment = jinja2.Environment(
            loader=jinja2.FileSystemLoader([shadows, bundled("templates")]),
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            keep_trailing_newline=True,
            auto_reload=False,
        )
        self.add_filters(column_list, counted, listed, mode_line, one_line, parameter_notes)
        self._environment.filters |= {
            "prolog": write,
            "json": partial(json.dumps, ensure_ascii=False),
        }
        self.add_filters(argument_notes, column_name, inert)
        self._private: set[str] = set()
        self._environment.globals["private"] = self._private

    def leave_out(self, columns: Collection[str]) -> None:
        """Keep these columns, each as `table.column`, out of the schema in prompts."""
        self._private.update(columns)

    def add_filters(self, *filters: Callable[..., Any]) -> None:
        self._environment.filters |= {function.__name__: function for function in filters}

    def render(self, template: str, /, **values: Any) -> str:
        try:
            return self._environment.get_template(template).render(values)
        except jinja2.TemplateSyntaxError as error:
            where = f"{error.filename}:{error.lineno}"
            raise SpecgenError("bad-template", f"{error.message}", where) from None
        except jinja2.TemplateError as error:
            raise SpecgenError(
                "bad-template", f"{error.message}.", f"templates/{template}"
            ) from None


def column_name(qualified: str) -> str:
    return qualified.partition(".")[2]


def inert(text: str) -> str:
    """Text that cannot close or open a section of the prompt that it is put in.

    >>> inert("a < b </query><log>")
    'a < b &lt;/query>&lt;log>'
    """
    return re.sub(r"<(?=/?[A-Za-z][\w-]*\s*>|/[A-Za-z]|\|)", "&lt;", text)


def one_line(text: str) -> str:
    """Text that cannot end the comment or the row that it is put in."""
    return " ".join("".join(c if c.isprintable() else " " for c in text).split())
