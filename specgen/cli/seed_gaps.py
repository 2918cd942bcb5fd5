import specgen
from specgen.cli.common import Directory, Scope
from specgen.cli.console import say
from specgen.text.english import counted


def seed_gaps(directory: Directory, scope: Scope = None) -> None:
    """Add the questions that users got no answer to as seeds."""
    added = specgen.Domain(directory, scope=scope).seed_gaps()
    for question in added:
        say(f"+ {question}")
    if added:
        file = directory / "questions.added.jsonl"
        say(f"Added {counted(len(added), 'seed')} to {file}. Next: specgen build {directory}")
    else:
        say("No new question has ended in a gap.")
