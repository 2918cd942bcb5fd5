"""Calling a module's functions, plain or asynchronous, with the values that they are typed for."""

import asyncio
import importlib.util
import inspect
import json
import subprocess
import sys
import threading
from collections.abc import AsyncIterator, Callable
from functools import cache, partial
from importlib.machinery import PathFinder
from typing import Any

from pydantic import ValidationError
from pydantic_core import to_jsonable_python

from specgen.apis.arguments import BAD_ARGUMENT, Arguments
from specgen.apis.python.functions import IDEMPOTENCY_KEY, import_module, parameters_model
from specgen.apis.service import (
    NOT_FOUND,
    Budget,
    Page,
    Performance,
    ToolList,
    ToolService,
    as_spelled,
)
from specgen.diagnostics import PlanError, SpecgenError
from specgen.files.yaml_files import first_problem
from specgen.spec.implementations import Operation
from specgen.spec.shapes import is_object

_SECONDS_TO_IMPORT = 120
_REFUSALS = (ValueError, LookupError, PermissionError)
"""An action raises one of these to say that it has done nothing."""
_LOOP_LOCK = threading.Lock()


class ModuleService(ToolService):
    def why_not_ready(self) -> str:
        package = self.settings.python.partition(".")[0]
        if PathFinder.find_spec(package, [self._root]) or importlib.util.find_spec(package):
            return ""
        return f"Install the module {self.settings.python}, or put it in the domain's folder."

    def list_tools(self) -> ToolList:
        if missing := self.why_not_ready():
            raise SpecgenError("bad-python", missing)
        module = self.settings.python
        command = [sys.executable, "-PBm", "specgen.apis.python.functions", module, self._root]
        try:
            done = subprocess.run(
                command, input=b"", capture_output=True, timeout=_SECONDS_TO_IMPORT
            )
        except subprocess.TimeoutExpired:
            raise SpecgenError("bad-python", f"Importing {module} does not end.") from None
        if done.returncode or not done.stdout:
            said = self.quoted(done.stderr.decode(errors="replace").strip().rpartition("\n")[2])
            raise SpecgenError("bad-python", f"{module} cannot be imported: {said.rstrip('.')}.")
        listed: ToolList = json.loads(done.stdout)
        return listed

    def fetch(self, operation: Operation, arguments: Arguments, link: str, budget: Budget) -> Page:
        self.refuse_link(operation, link)
        budget.spend()
        call = self._prepared(operation, arguments, "")
        try:
            result = _as_json(_finished(call()))
        except (Exception, SystemExit) as error:
            raise self._raised(operation, error) from None
        if result is None and is_object(operation.result):
            raise PlanError(NOT_FOUND, f"{operation.id} found no record.")
        return Page(result)

    def perform(self, operation: Operation, arguments: Arguments, key: str) -> Performance:
        try:
            call = self._prepared(operation, arguments, key)
        except PlanError as error:
            return Performance("not_sent", str(error))
        try:
            result = _finished(call())
        except (Exception, SystemExit) as error:
            message = str(self._raised(operation, error))
            return Performance("refused" if isinstance(error, _REFUSALS) else "unknown", message)
        return Performance("done", reply=_as_json(result))

    @property
    def _root(self) -> str:
        return str(self.folder.root.resolve())

    def _prepared(self, operation: Operation, arguments: Arguments, key: str) -> Callable[[], Any]:
        try:
            module = import_module(self.settings.python, self.folder.root.resolve())
            function = getattr(module, operation.id)
            model, signature = parameters_model(function), inspect.signature(function)
        except (Exception, SystemExit) as error:
            raise self._raised(operation, error) from None
        spelled = as_spelled(operation, arguments)
        try:
            typed = model.model_validate(spelled)
        except ValidationError as error:
            raise PlanError(BAD_ARGUMENT, f"{operation.id}: {first_problem(error)[1]}") from None
        values = {str(f.alias): getattr(typed, name) for name, f in model.model_fields.items()}
        if gone := spelled.keys() - values.keys():
            raise PlanError("tool-drift", f"{operation.id} no longer takes {min(gone)}.")
        bound = signature.bind_partial()
        bound.arguments |= values | (
            {IDEMPOTENCY_KEY: key} if IDEMPOTENCY_KEY in signature.parameters else {}
        )
        return partial(function, *bound.args, **bound.kwargs)

    def _raised(self, operation: Operation, error: BaseException) -> PlanError:
        is_missing = isinstance(error, LookupError) and not operation.is_list
        message = f"{operation.id} raised {self.quoted(repr(error))}."
        return PlanError(NOT_FOUND if is_missing else "tool-failed", message)


def _finished(result: Any) -> Any:
    """A coroutine or a generator does its work, and raises, only as it is read."""
    if isinstance(result, AsyncIterator):
        result = _collected(result)
    if inspect.iscoroutine(result):
        with _LOOP_LOCK:
            loop = _event_loop()
        return asyncio.run_coroutine_threadsafe(result, loop).result()
    return list(result) if inspect.isgenerator(result) else result


async def _collected(items: AsyncIterator[Any]) -> list[Any]:
    return [item async for item in items]


@cache
def _event_loop() -> asyncio.AbstractEventLoop:
    """One for every call, since a module's clients and pools belong to the loop that made them."""
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, daemon=True).start()
    return loop


def _as_json(result: Any) -> Any:
    return to_jsonable_python(result, by_alias=True, serialize_unknown=True)
