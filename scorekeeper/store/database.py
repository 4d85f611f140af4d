"""The SQLite file: its format, its transactions, and what happens when it is damaged."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path

import msgspec

from scorekeeper.errors import Refused

FORMAT = 1
SCHEMA = """
CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    session INTEGER NOT NULL,
    started REAL NOT NULL,
    updated REAL NOT NULL,
    revision INTEGER NOT NULL,
    made INTEGER NOT NULL,
    over INTEGER NOT NULL,
    names TEXT NOT NULL,
    rules TEXT NOT NULL,
    summary TEXT
);
CREATE INDEX games_by_session ON games (session);
CREATE INDEX games_by_time ON games (updated);
CREATE INDEX games_unfinished ON games (updated) WHERE NOT over;
CREATE TABLE moves (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    number INTEGER NOT NULL,
    move TEXT NOT NULL,
    PRIMARY KEY (game, number)
) WITHOUT ROWID;
CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID
"""
_CAUSES = {
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_IOERR: "the disk is full or failing",
    sqlite3.SQLITE_READONLY: "the folder is read-only or has moved",
    sqlite3.SQLITE_CANTOPEN: "the folder is read-only or has moved",
    sqlite3.SQLITE_BUSY: "another program has it locked",
}


def _code(error: BaseException | None) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


class StoreFault(Refused):
    """Nothing was written, and trying again may work."""


class Damaged(Refused):
    pass


class Database:
    def __init__(self, path: Path | None) -> None:
        """With no path, nothing is kept."""
        self.path = path
        self._fault: StoreFault | None = None
        """Why the file could be opened only for reading."""
        self._connect()

    def _connect(self) -> None:
        with self._explained():
            if self.path:
                self.path.parent.mkdir(parents=True, exist_ok=True)
            self._connection = sqlite3.connect(self.path or ":memory:", timeout=0.5, isolation_level=None)
            self._file = self._file_now()

    def _file_now(self) -> int | None:
        return self.path.stat().st_ino if self.path and self.path.exists() else None

    def prepare(self) -> None:
        """On a full disk or in a read-only folder, the games already stored can still be read."""
        try:
            self._prepare_to_write()
            self._fault = None
        except StoreFault as fault:
            log = Path(f"{self.path}-wal")
            with self._explained():
                # An immutable file is read with no lock, and without a log that may hold the latest moves.
                in_use = _code(fault.__cause__) == sqlite3.SQLITE_BUSY or (log.exists() and log.stat().st_size)
                if in_use or not (self.path and self.path.is_file()):
                    raise
                self.close()
                self._connection = sqlite3.connect(":memory:", isolation_level=None)
                with closing(sqlite3.connect(f"{self.path.resolve().as_uri()}?immutable=1", uri=True)) as stored:
                    stored.backup(self._connection)
            if self._version() != FORMAT:
                raise
            self._fault = fault

    def _version(self) -> int:
        with self.reading() as connection:
            version: int = connection.execute("PRAGMA user_version").fetchone()[0]
        if version > FORMAT:
            raise Refused(f"{self.path} is from a newer scorekeeper (format {version}). Upgrade to open it.")
        return version

    def _prepare_to_write(self) -> None:
        version = self._version()
        with self._explained():
            for pragma in ("foreign_keys = ON", "synchronous = FULL", "journal_mode = WAL"):
                self._connection.execute(f"PRAGMA {pragma}")
        if version < FORMAT:
            with self._transaction("IMMEDIATE") as connection:
                # Another copy may have made the tables while this one waited for the lock.
                if connection.execute("PRAGMA user_version").fetchone()[0] < FORMAT:
                    for statement in (*SCHEMA.split(";"), f"PRAGMA user_version = {FORMAT}"):
                        connection.execute(statement)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise StoreFault(f"Cannot use {self.path}: {error.strerror}.") from error
        except (sqlite3.DatabaseError, msgspec.DecodeError, UnicodeDecodeError) as error:
            if cause := _CAUSES.get(_code(error)):
                raise StoreFault(f"Cannot use {self.path}: {cause}.") from error
            raise Damaged(f"{self.path} is damaged.") from error

    @contextmanager
    def _transaction(self, kind: str) -> Iterator[sqlite3.Connection]:
        with self._explained(), self._connection:
            self._connection.execute(f"BEGIN {kind}")
            yield self._connection

    def reading(self) -> AbstractContextManager[sqlite3.Connection]:
        return self._transaction("DEFERRED")

    def writing(self) -> AbstractContextManager[sqlite3.Connection]:
        """On disk by the time the block ends, or not at all."""
        # If the file was moved or deleted, SQLite would go on writing to the old one.
        if self._fault or self._file_now() != self._file:
            stale = self._connection
            self._connect()
            stale.close()
            self.prepare()
        if self._fault:
            raise self._fault
        return self._transaction("IMMEDIATE")

    def close(self) -> None:
        self._connection.close()

    def set_aside(self) -> Path:
        assert self.path
        self.close()
        aside = self.path.with_name(f"damaged-{time.strftime('%Y%m%d-%H%M%S')}-{time.time_ns() % 10**9}.sqlite")
        with self._explained():
            if (log := Path(f"{self.path}-wal")).exists():
                log.rename(f"{aside}-wal")
            return self.path.rename(aside)
