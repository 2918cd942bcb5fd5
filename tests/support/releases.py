"""The folders that released versions wrote, as tests/released/freeze.py keeps them."""

import os
import shutil

from support import PROJECT

RELEASED = PROJECT / "tests" / "released"
RELEASES = sorted(file.parent for file in RELEASED.glob("*/interface.json"))
STATE = "specgen_state"
_FILE_TIME = 1_750_000_000


def set_file_times(root):
    """A paused build resumes only if its inputs' times are unchanged, and git keeps no times."""
    for file in root.rglob("*"):
        os.utime(file, (_FILE_TIME, _FILE_TIME))


def restored(frozen, parent):
    """A copy of a frozen domain, as it lay on its user's disk."""
    root = shutil.copytree(frozen, parent / "boats")
    (root / STATE).rename(root / ".specgen")
    set_file_times(root)
    return root
