"""SWI-Prolog inside this process, reached through JSON alone. prolog/host.pl is the other side."""

import ctypes
import json
from collections.abc import Callable
from typing import Any

from pyswip import Prolog, core

from specgen.diagnostics import PlanError
from specgen.resources import bundled
from specgen.spec.terms import Term, call, from_json, to_json, write

Handler = Callable[[dict[str, Any]], Any]

_Callback = ctypes.CFUNCTYPE(ctypes.c_size_t, ctypes.c_size_t, ctypes.c_size_t)
_Text = ctypes.POINTER(ctypes.c_char)
_get_text = ctypes.CFUNCTYPE(
    ctypes.c_int, ctypes.c_size_t, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_uint
)(("PL_get_nchars", core._lib))
_unify_text = ctypes.CFUNCTYPE(
    ctypes.c_int, ctypes.c_size_t, ctypes.c_int, ctypes.c_size_t, ctypes.c_char_p
)(("PL_unify_chars", core._lib))


class MissingFullStop(PlanError):
    """The text ends in the middle of a term."""


class Bridge:
    """There can be one in a process, used from one thread."""

    def __init__(self) -> None:
        self._request: Term = None
        self._handler: Handler | None = None
        self._ending: dict[str, Any] = {}
        self._raised: Exception | None = None
        # Prolog holds only the address, so the callback must live as long as the bridge.
        self._callback = _Callback(self._exchange)
        core.PL_register_foreign_in_module(None, "specgen_exchange", 2, self._callback, 0)
        list(Prolog.query(write(call("use_module", str(bundled("prolog") / "worker.pl")))))

    def request(self, request: Term, handler: Handler | None = None) -> Any:
        """Have prolog/worker.pl handle a request. `handler` answers its calls back to Python."""
        self._request, self._handler, self._ending, self._raised = request, handler, {}, None
        try:
            list(Prolog.query("worker:serve"))
        finally:
            if self._raised:
                raise self._raised
        if self._ending["op"] == "problem":
            raise _as_error(self._ending["value"])
        return self._ending["value"]

    def read(self, text: str) -> list[Term]:
        return [from_json(term) for term in self.request(call("read", text))]

    def _exchange(self, message_term: int, reply_term: int) -> int:
        length, text = ctypes.c_size_t(), _Text()
        flags = core.CVT_STRING | core.REP_UTF8
        _get_text(message_term, ctypes.byref(length), ctypes.byref(text), flags)
        try:
            message = json.loads(ctypes.string_at(text, length.value))
            reply = json.dumps({"value": self._answer(message)}, ensure_ascii=False).encode()
        except Exception as error:
            # Left to cross into Prolog, an exception would read as failure or even as success.
            self._raised, reply = error, b"{}"
        return int(_unify_text(reply_term, core.PL_STRING | core.REP_UTF8, len(reply), reply))

    def _answer(self, message: dict[str, Any]) -> Any:
        if message["op"] == "request":
            return to_json(self._request)
        if message["op"] in ("result", "problem"):
            self._ending = message
            return None
        assert self._handler is not None
        return self._handler(message)


def _as_error(problem: dict[str, Any]) -> PlanError:
    if problem["code"] == "syntax":
        message = f"this is not valid Prolog: {problem['message'].replace('_', ' ')}."
        where = f"line {problem['line']}, column {problem['column'] + 1}"
        error = MissingFullStop if problem["message"] == "end_of_file" else PlanError
        return error("syntax", message, where, "Check the brackets, commas and quotes.")
    if problem["code"] == "memory":
        return PlanError("memory-limit", "The plan ran out of memory in Prolog.")
    return PlanError(problem["code"], problem["message"])
