"""A request that gets no reply, and the one shape in which its caller is told."""

import math
from collections.abc import Mapping

from pydantic import Field
from starlette.exceptions import HTTPException
from starlette.responses import Response

from specgen.records import Record
from specgen.spec.tools import clipped

_LONGEST_MESSAGE = 500


class Problem(Record):
    code: str = Field(description="Stable, for a program to read.", examples=["invalid-token"])
    message: str = Field(description="For a person to read.")


class Failure(Record):
    """The body of every response whose status is not 200."""

    error: Problem


class Refusal(HTTPException):
    def __init__(
        self, status: int, code: str, message: str, headers: Mapping[str, str] | None = None
    ) -> None:
        super().__init__(status, clipped(message, _LONGEST_MESSAGE), headers)
        self.code = code

    def response(self) -> Response:
        body = Failure(error=Problem(code=self.code, message=self.detail)).model_dump_json()
        return Response(body, self.status_code, self.headers, "application/json")


def try_later(status: int, code: str, message: str, seconds: float = 1) -> Refusal:
    return Refusal(status, code, message, {"Retry-After": str(math.ceil(seconds))})
