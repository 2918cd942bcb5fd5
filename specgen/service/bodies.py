"""The JSON that the routes take and give."""

from collections.abc import Awaitable, Callable, Coroutine
from typing import Any, Literal

from fastapi import Request, Response
from fastapi.routing import APIRoute
from pydantic import ConfigDict, Field, StrictBool
from pydantic_core import to_json

from specgen.agent.reply import Reply
from specgen.diagnostics import SpecgenError
from specgen.files.text_files import parse_json_line
from specgen.records import Record
from specgen.service.refusals import Refusal
from specgen.spec.big_integers import big_integers_as_text
from specgen.spec.tools import Json

ID_PATTERN = r"^[^\x00-\x1f\x7f]{1,200}$"


class _Body(Record):
    model_config = ConfigDict(defer_build=False)  # FastAPI warns of a body that is built late.


class Question(_Body):
    question: str = Field(examples=["How many orders are there?"])
    conversation: str | None = Field(
        None,
        pattern=ID_PATTERN,
        description="Any id of your choice. A caller's questions with one id follow on each other."
        " Without one, the question stands alone.",
    )


class Act(_Body):
    action: str = Field(description="The name of an approved action.")
    arguments: Json = {}
    stated: Json = Field({}, description="Facts that only the person has, for the action's guard.")


class Facts(_Body):
    facts: Json = Field(description="The person's answers, by the name of each missing fact.")


class Feedback(_Body):
    conversation: str = Field(pattern=ID_PATTERN)
    right: StrictBool = Field(description="Whether the answer was right.")
    reason: str = Field("", description="What was wrong with it. A wrong answer needs one.")
    exchange: str | None = Field(None, description="That of the reply. By default, the last.")


class ExchangeReply(Reply):
    exchange: str | None = Field(None, description="In a conversation, its id for feedback.")


class ToolDefinition(Record):
    name: str
    description: str
    input_schema: Json = Field(description="The JSON Schema of its arguments.")
    proposes: bool = Field(description="Whether a call may give a proposal to confirm.")


class ToolList(Record):
    tools: list[ToolDefinition]


class Ok(Record):
    status: Literal["ok"] = "ok"


def json_response(content: Record | Json) -> Response:
    plain = content.model_dump(mode="json") if isinstance(content, Record) else content
    body = to_json(big_integers_as_text(plain), inf_nan_mode="null")
    return Response(body, media_type="application/json")


class StrictJsonRoute(APIRoute):
    """Refuses JSON that has two readings or none, such as a key given twice."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle: Callable[[Request], Awaitable[Response]] = super().get_route_handler()

        async def handle_strictly(request: Request) -> Response:
            strict = _StrictRequest(request.scope, request.receive)
            kind = request.headers.get("content-type", "").partition(";")[0].strip().lower()
            if self.body_field and kind != "application/json" and await strict.body():
                raise Refusal(415, "not-json", "Send the header Content-Type: application/json.")
            return await handle(strict)

        return handle_strictly


class _StrictRequest(Request):
    async def json(self) -> Any:
        try:
            return parse_json_line((await self.body()).decode(), "the body")
        except UnicodeError:
            raise Refusal(400, "bad-json", "the body: this is not UTF-8.") from None
        except SpecgenError as error:
            raise Refusal(400, "bad-json", str(error)) from None
