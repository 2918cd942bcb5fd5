"""The tables of the state store. Migrations are only ever appended. Times are Unix seconds."""

MIGRATIONS: list[list[str]] = [
    [
        """CREATE TABLE proposals (
            id TEXT PRIMARY KEY,
            state TEXT NOT NULL,
            expires_at DOUBLE PRECISION NOT NULL,
            content TEXT NOT NULL,
            checksum TEXT NOT NULL
        )""",
        "CREATE INDEX proposals_by_state ON proposals (state, expires_at)",
        """CREATE TABLE leases (
            name TEXT PRIMARY KEY,
            proposal TEXT NOT NULL,
            lapses_at DOUBLE PRECISION NOT NULL
        )""",
        """CREATE TABLE journal (
            proposal TEXT NOT NULL,
            step INTEGER NOT NULL,
            scope TEXT,
            call_hash TEXT NOT NULL,
            status TEXT NOT NULL,
            confirmed_at DOUBLE PRECISION NOT NULL,
            content TEXT NOT NULL,
            PRIMARY KEY (proposal, step)
        )""",
        "CREATE INDEX journal_by_call ON journal (call_hash, status)",
    ],
]
