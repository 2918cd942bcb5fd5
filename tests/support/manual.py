"""The examples in the manual, and a shell to run them in.

A command must exit with 0, unless a comment on its line says otherwise, as `# exits with 3` does.
"""

import os
import re
import tempfile
from dataclasses import dataclass
from pathlib import Path

from support import BIN, PROJECT, run

# A command goes on after a backslash, and to the end of a here-document.
_COMMAND = r"(?P<text>(?:.*\\\n)*(?:.*<<'?(?P<end>\w+)'?.*\n(?:.*\n)*?(?P=end)$|.+))\n"
_PATTERNS = {
    "sh": re.compile(rf"(?m)^(?!#){_COMMAND}(?P<shown>)"),
    "console": re.compile(rf"(?m)^\$ (?!source ){_COMMAND}(?P<shown>(?:(?!\$ ).*\n)*)"),
}


@dataclass(frozen=True)
class Command:
    text: str
    shown: list[str]

    @property
    def exit_code(self):
        stated = re.search(r"\s# .*\bexits with (\d+)", self.text)
        return int(stated[1]) if stated else 0


def blocks(page):
    text = (PROJECT / page).read_text(encoding="utf-8")
    return re.findall(r"```(\w+)\n(.*?)```", text, re.DOTALL)


def shell(command, folder):
    path = f"{BIN}{os.pathsep}{os.environ['PATH']}"
    return run("bash", "-ec", command, cwd=folder, env=os.environ | {"PATH": path})


def replay(kind, block, folder):
    """Runs a block in one shell. Each command gives its exit code, and the lines shown below it."""
    commands = [
        Command(m["text"], m["shown"].splitlines()) for m in _PATTERNS[kind].finditer(block)
    ]
    with tempfile.TemporaryDirectory() as kept:
        steps = [
            f"{{ {command.text}\n}} >{kept}/{n}.out 2>{kept}/{n}.err; echo $? >{kept}/{n}.code"
            for n, command in enumerate(commands)
        ]
        done = shell("\n".join(["set +e -o pipefail", *steps]), folder)
        assert done.returncode == 0, block + done.stderr
        for n, command in enumerate(commands):
            code, out, err = (
                Path(kept, f"{n}.{part}").read_text(encoding="utf-8")
                for part in ("code", "out", "err")
            )
            said = f"$ {command.text}\n{out}{err}"
            assert int(code) == command.exit_code, f"It exited with {code}{said}"
            missing = [line for line in command.shown if line not in out.splitlines()]
            assert missing == [], f"It did not print {missing}\n{said}"
