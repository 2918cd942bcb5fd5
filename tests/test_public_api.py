"""A program written against a release keeps working. Things may be added, and not taken away."""

import json

import pytest
from support.public_interface import breaks, public_interface
from support.releases import RELEASES
from typer.testing import CliRunner

from specgen.cli import app

BUILD = {
    "build": {"requires": ["path"]},
    "build(path=)": {"position": 0},
    "reply.status": {"values": ["answered", "gap"]},
}


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_all_that_a_release_offered_is_still_offered(release):
    released = json.loads((release / "interface.json").read_bytes())
    assert list(breaks(released, public_interface())) == []


def test_every_command_shows_its_help():
    commands = [
        name.split()[1:]
        for name, facts in public_interface().items()
        if name.split()[0] == "specgen" and "requires" in facts
    ]
    assert [] in commands and ["norms", "query"] in commands
    for command in commands:
        shown = CliRunner().invoke(app, [*command, "--help"], catch_exceptions=False)
        assert shown.exit_code == 0 and "Usage" in shown.output


def test_a_release_is_frozen():
    assert RELEASES


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ({"build(force=)": {"position": 1}, "build": {"requires": []}}, []),
        ({"reply.status": {"values": ["answered", "gap", "done"]}}, []),
        ({"reply.status": {"values": ["answered"]}}, ["reply.status lost gap."]),
        ({"build(path=)": None, "build(folder=)": {"position": 0}}, ["build(path=) is gone."]),
        ({"build": {"requires": ["path", "force"]}}, ["build now requires force."]),
        ({"build(path=)": {}}, ["build(path=): its position was 0, and is now None."]),
    ],
)
def test_which_changes_are_breaks(change, expected):
    current = {name: facts for name, facts in (BUILD | change).items() if facts is not None}
    assert list(breaks(BUILD, current)) == expected
