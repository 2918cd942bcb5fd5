"""The names by which services page their lists. No description format has a field for this."""

import re
from collections.abc import Iterable, Sequence

from specgen.apis.json_schemas import Schema
from specgen.spec.operations import Argument, Paging


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


_PARAMETERS = {
    "page": _names("page pagenumber pageno pagenum pageindex currentpage"),
    "offset": _names("offset skip startat startindex pageoffset"),
    "cursor": _names(
        "cursor pagetoken nextpagetoken nexttoken nextcursor startcursor startingafter pagecursor"
        " pageafter continuationtoken paginationtoken marker"
    ),
    "size": _names("limit perpage pagesize pagelimit maxresults maxitems"),
}
# These also name ordinary filters, so they count only beside a page size.
_DOUBTFUL = {"offset": _names("start"), "cursor": _names("after"), "size": _names("size count top")}

NEXT = _names(
    "next nexturl nextlink nextpage nextpageurl nextpageuri nextpagelink nexthref odatanextlink"
)
CURSOR = _names("nextcursor nextpagetoken nexttoken nextmarker endcursor continuationtoken after")
OWN_CURSOR = _names("cursor")
"""This leads on in some services, and repeats the request in others."""
NEXT_OFFSET = _names("nextoffset")
MORE = _names("hasmore hasnext hasnextpage more moreresults truncated istruncated")
LAST = _names("islast last islastpage")
INCOMPLETE = _names("incompleteresults incomplete partial")
SUCCESS = _names("ok success")
ERROR = _names("error errors")
TOTAL = _names("total totalcount totalitems totalresults totalelements totalrecords totalsize")
AT_LEAST = _names("count odatacount")
"""These count a page in some services, and the whole list in others."""
PAGES = _names("totalpages pagecount pages lastpage numpages")
WRAPPERS = _names(
    "meta metadata links paging pagination pageinfo page cursors responsemetadata pageable"
)
"""The objects in which a reply may keep the fields above."""

_ABOUT_THE_LIST = (
    NEXT | CURSOR | NEXT_OFFSET | MORE | LAST | INCOMPLETE | TOTAL | AT_LEAST | PAGES | WRAPPERS
).union(
    *_PARAMETERS.values(),
    SUCCESS | ERROR,
    _names("previous prev previouscursor prevcursor prevpage first size start href url self"),
    _names("object kind etag warnings requestid odatacontext"),
)
_LISTS = _names("items data results records values value content entries rows result")


def bare(name: str) -> str:
    """
    >>> bare("page[size]"), bare("nextPageToken"), bare("@odata.nextLink")
    ('pagesize', 'nextpagetoken', 'odatanextlink')
    """
    return re.sub(r"[^a-z]", "", name.lower())


def is_about_a_list(name: str) -> bool:
    return bare(name) in _ABOUT_THE_LIST


def paging_of(arguments: Sequence[Argument]) -> Paging:
    def find(role: str, names: frozenset[str]) -> str:
        kinds = ("string", None) if role == "cursor" else ("integer", "number", None)
        fitting = (
            a.name
            for a in arguments
            if a.place != "path" and bare(a.name) in names
            if a.accepts.get("type") in kinds or names is _PARAMETERS[role]
        )
        return next(fitting, "")

    found = {role: find(role, names) for role, names in _PARAMETERS.items()}
    if found["size"] and not (found["page"] or found["offset"] or found["cursor"]):
        found |= {role: find(role, _DOUBTFUL[role]) for role in ("offset", "cursor")}
    elif not found["size"] and any(found.values()):
        found["size"] = find("size", _DOUBTFUL["size"])
    # With no size beside it, a page that must be named is a wiki's, and such an offset a clock's.
    for argument in (a for a in arguments if a.required and not found["size"]):
        is_numbered = argument.name == found["page"] and argument.accepts.get("type") == "integer"
        found = {k: "" if v == argument.name and not is_numbered else v for k, v in found.items()}
    return Paging(**found)


def path_to_list(reply: Schema, is_paged: bool) -> tuple[str, ...] | None:
    """The keys that lead to the list that a reply only wraps. None if the reply is a record.

    An order with its `items` is a record, since its other fields are not about that list.
    """
    if reply.get("type") == "array":
        return ()
    fields: dict[str, Schema] = reply.get("properties", {})
    own = [key for key in fields if not is_about_a_list(key)]
    if len(fields) == 2 and fields.get("total", {}).get("type") == "number" and not is_paged:
        return None  # A total that need not be whole is an amount.
    lists = [key for key in own if fields[key].get("type") == "array"]
    if len(lists) > 1:
        lists = [key for key in lists if bare(key) in _LISTS]
    holds_records = any("properties" in fields[key].get("items", {}) for key in lists)
    if len(lists) == 1 and (own == lists or is_paged or (holds_records and _leads_on(fields))):
        return (lists[0],)
    inner = fields[own[0]] if len(own) == 1 else {}
    path = path_to_list(inner, is_paged) if "properties" in inner else None
    return None if path is None else (own[0], *path)


def _leads_on(keys: Iterable[str]) -> bool:
    return any(bare(key) in NEXT | MORE or bare(key).startswith("nextcursor") for key in keys)
