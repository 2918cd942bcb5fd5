from types import SimpleNamespace

import pytest

from specgen.agent.keeper import Keeper
from specgen.project.fingerprint import INPUTS, fingerprint
from specgen.project.folder import Folder


def write(root, name, text="x"):
    (root / name).parent.mkdir(parents=True, exist_ok=True)
    (root / name).write_text(text)


@pytest.mark.parametrize(
    "name", ["schema.sql", "templates/prompts/sections.md", "data/a/b.csv", "rules/own.pl"]
)
def test_an_agent_is_replaced_when_an_input_is_added_changed_or_removed(
    tmp_path, monkeypatch, name
):
    class Agent:
        catalog = SimpleNamespace(is_intact=True)

        def __init__(self, folder, client, worker):
            pass

        def close(self):
            pass

    monkeypatch.setattr("specgen.agent.agent.Agent", Agent)
    keeper = Keeper(Folder.open(tmp_path), None)

    def current():
        with keeper.held() as agent:
            return agent

    for change in (
        lambda: write(tmp_path, name),
        lambda: write(tmp_path, name, "longer"),
        (tmp_path / name).unlink,
    ):
        before = current()
        assert current() is before
        change()
        assert current() is not before


def test_a_file_moved_between_folders_of_one_name_is_noticed(tmp_path):
    write(tmp_path, "data/north/2024/sales.csv")
    folder = Folder.open(tmp_path)
    before = fingerprint(folder, "data")
    (tmp_path / "data/north").rename(tmp_path / "data/south")
    assert fingerprint(folder, "data") != before


def test_other_parts_and_a_move_of_the_whole_domain_change_nothing(tmp_path):
    write(tmp_path, "old/data/sales.csv")
    before = fingerprint(Folder.open(tmp_path / "old"), *INPUTS)
    root = (tmp_path / "old").rename(tmp_path / "new")
    for name in ("questions.txt", "spec.yaml", "data/~$sales.xlsx", "tools/__pycache__/a.pyc"):
        write(root, name)
    assert fingerprint(Folder.open(root), *INPUTS) == before
