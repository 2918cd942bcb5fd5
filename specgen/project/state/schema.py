"""The tables of the state store. Migrations are only ever appended.

Times are Unix seconds by the database's clock. An `owner` stands for one user in one scope. Names
have a prefix, since a team's own tables may be in the same database.
"""

from specgen.project.state.database import Tables
from specgen.project.storage import require_format

MIGRATIONS: list[list[str]] = [
    [
        "CREATE TABLE specgen_domain (name TEXT NOT NULL)",
        """CREATE TABLE specgen_proposals (
            id TEXT PRIMARY KEY,
            state TEXT NOT NULL,
            expires_at DOUBLE PRECISION NOT NULL,
            content TEXT NOT NULL,
            checksum TEXT NOT NULL
        )""",
        "CREATE INDEX specgen_proposals_by_state ON specgen_proposals (state, expires_at)",
        """CREATE TABLE specgen_leases (
            name TEXT PRIMARY KEY,
            holder TEXT NOT NULL,
            lapses_at DOUBLE PRECISION NOT NULL
        )""",
        """CREATE TABLE specgen_journal (
            proposal TEXT NOT NULL,
            step INTEGER NOT NULL,
            scope TEXT,
            call_hash TEXT NOT NULL,
            status TEXT NOT NULL,
            confirmed_at DOUBLE PRECISION NOT NULL,
            content TEXT NOT NULL,
            PRIMARY KEY (proposal, step)
        )""",
        "CREATE INDEX specgen_journal_by_call ON specgen_journal (call_hash, status)",
        "CREATE TABLE specgen_memories (owner TEXT PRIMARY KEY, scope TEXT, content TEXT NOT NULL)",
        """CREATE TABLE specgen_conversations (
            owner TEXT NOT NULL,
            id TEXT NOT NULL,
            expires_at DOUBLE PRECISION NOT NULL,
            content TEXT NOT NULL,
            PRIMARY KEY (owner, id)
        )""",
        "CREATE INDEX specgen_conversations_by_age ON specgen_conversations (expires_at)",
        """CREATE TABLE specgen_signals (
            id TEXT PRIMARY KEY,
            owner TEXT NOT NULL,
            scope TEXT,
            expires_at DOUBLE PRECISION NOT NULL,
            content TEXT NOT NULL
        )""",
        "CREATE INDEX specgen_signals_by_owner ON specgen_signals (owner, expires_at)",
        "CREATE INDEX specgen_signals_by_age ON specgen_signals (expires_at)",
    ],
    [
        """CREATE TABLE specgen_tool_state (
            owner TEXT NOT NULL,
            name TEXT NOT NULL,
            expires_at DOUBLE PRECISION NOT NULL,
            content TEXT NOT NULL,
            PRIMARY KEY (owner, name)
        )""",
        "CREATE INDEX specgen_tool_state_by_age ON specgen_tool_state (expires_at)",
    ],
]


def migrate(tables: Tables, where: str) -> None:
    tables.change("CREATE TABLE IF NOT EXISTS specgen_migrations (version INTEGER PRIMARY KEY)")
    (found,) = tables.rows("SELECT coalesce(max(version), 0) AS version FROM specgen_migrations")
    require_format(found["version"], len(MIGRATIONS), where)
    for version in range(found["version"], len(MIGRATIONS)):
        for statement in MIGRATIONS[version]:
            tables.change(statement)
        tables.change("INSERT INTO specgen_migrations (version) VALUES (?)", version + 1)
