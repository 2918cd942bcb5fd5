"""The examples in the manual, and a shell to run them in."""

import os
import re

from support import BIN, PROJECT, run


def blocks(page):
    text = (PROJECT / page).read_text(encoding="utf-8")
    return re.findall(r"```(\w+)\n(.*?)```", text, re.DOTALL)


def shell(command, folder):
    path = f"{BIN}{os.pathsep}{os.environ['PATH']}"
    return run("bash", "-ec", command, cwd=folder, env=os.environ | {"PATH": path})
