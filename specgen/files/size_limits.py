"""How large an input may be. Each limit is far above real use, and is checked before the work."""

from dataclasses import dataclass

from specgen.diagnostics import SpecgenError


@dataclass(frozen=True)
class SizeLimit:
    most: int
    what: str
    hint: str = ""

    def check(self, size: int, where: str = "") -> None:
        if size > self.most:
            raise self.exceeded(where)

    def exceeded(self, where: str) -> SpecgenError:
        message = f"this is over the limit of {self.most:,} {self.what}."
        return SpecgenError("size-limit", message, where, self.hint)


TEXT_FILE = SizeLimit(200_000_000, "bytes in a text file that is not a table")
QUESTION_FILE = SizeLimit(20_000_000, "bytes in a question file")
QUESTIONS = SizeLimit(10_000, "questions in a domain")
QUESTION = SizeLimit(10_000, "characters in a question")
NESTING = SizeLimit(100, "levels of nesting")
YAML_REPEATS = SizeLimit(1_000_000, "values that YAML aliases repeat")
COLUMNS = SizeLimit(2_000, "columns in a table")
CHILD_TABLES = SizeLimit(200, "tables of nested records in a file")
ROW = SizeLimit(8_000_000, "characters in a row")
JSON_VALUE = SizeLimit(
    64_000_000, "characters in a JSON object", "Save the records as a list, or one a line."
)
WORKBOOK = SizeLimit(1_000_000_000, "bytes in an unpacked workbook", "Save its sheets as CSV.")
STATEMENT = SizeLimit(1_000_000, "characters in a SQL definition")
API_DESCRIPTION = SizeLimit(64_000_000, "bytes in the description of an API")
