"""A cell, as people read it."""

from typing import Any


def cell_text(cell: Any) -> str:
    """A value for people. `rows` keeps every digit."""
    if cell is None or isinstance(cell, bool):
        return {None: "undefined", True: "true", False: "false"}[cell]
    if isinstance(cell, float):
        return f"{cell:.4f}".rstrip("0").removesuffix(".") if abs(cell) >= 1 else f"{cell:.4g}"
    return ", ".join(map(cell_text, cell)) if isinstance(cell, list) else str(cell)
