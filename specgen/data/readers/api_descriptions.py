"""Telling an OpenAPI file in data/ from a table."""

import json
import re
from contextlib import suppress
from pathlib import Path

from specgen.files.size_limits import API_DESCRIPTION


def is_api_description(path: Path) -> bool:
    """A file that cannot be read is left to the reader of its format, which says why."""
    suffix = path.suffix.lower()
    with suppress(OSError, ValueError, RecursionError):
        if suffix in (".json", ".yaml", ".yml") and path.stat().st_size <= API_DESCRIPTION.most:
            content = path.read_bytes()
            if suffix != ".json":
                return bool(re.search(rb"(?m)^\W{0,4}(openapi|swagger)\W?: *\W?[23]\.", content))
            if b'"openapi"' in content or b'"swagger"' in content:
                whole = json.loads(content)
                is_described = isinstance(whole, dict) and whole.keys() & {"openapi", "swagger"}
                return bool(is_described) and "paths" in whole
    return False
