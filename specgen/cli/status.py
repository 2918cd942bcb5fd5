import specgen
from specgen.cli.common import AsJson, Directory
from specgen.cli.console import print_json
from specgen.cli.status_display import show_status


def status(directory: Directory, as_json: AsJson = False) -> None:
    """Show the components, the questions' coverage, and any waiting review."""
    found = specgen.Domain(directory).status()
    if as_json:
        print_json(found)
    else:
        show_status(found, directory, in_full=True)
