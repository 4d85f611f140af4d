"""Every game ever played, grouped into sessions, and the players' settings."""

import time
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from functools import wraps
from pathlib import Path
from typing import Concatenate, ParamSpec, TypeVar

import msgspec

from scorekeeper.errors import Refused
from scorekeeper.game.log import Game
from scorekeeper.game.notation import name_key
from scorekeeper.game.summary import Summary, summarise

from . import records
from .database import Damaged, Database
from .records import Record

FILE = "games.sqlite"
SESSION_BREAK = 4 * 3600
"""Seconds without a move, after which a new game starts a new session."""

_P = ParamSpec("_P")
_T = TypeVar("_T")
_SUMMARY = msgspec.json.Decoder(Summary)


class Settings(msgspec.Struct, frozen=True):
    coach: bool = True
    dark: bool = True
    camera: str = ""
    """The identity of the camera last chosen."""
    camera_on: bool = False
    new_session: bool = False


@dataclass(frozen=True, slots=True)
class Listing:
    id: int
    session: int
    started: float
    summary: Summary


class ChangedElsewhere(Refused):
    pass


def _recovering(method: "Callable[Concatenate[Store, _P], _T]") -> "Callable[Concatenate[Store, _P], _T]":
    @wraps(method)
    def attempt(store: "Store", /, *arguments: _P.args, **named: _P.kwargs) -> _T:
        try:
            return method(store, *arguments, **named)
        except Damaged:
            store.recover()
            return method(store, *arguments, **named)

    return attempt


class Store:
    def __init__(self, folder: Path | None) -> None:
        """With no folder, nothing is kept."""
        self.folder = folder
        self.warning = ""
        """What happened to a damaged file, for whoever can tell the player."""
        self._database = Database(folder / FILE if folder else None)
        try:
            self._database.prepare()
        except Damaged:
            self.recover()

    def recover(self) -> None:
        """Keep the damaged file aside, and copy every game that can still be read into a new one."""
        aside, rescued = self._database.set_aside(), []
        with closing(Database(aside)) as damaged, suppress(Refused):
            with damaged.reading() as connection:
                last = connection.execute("SELECT seq FROM sqlite_sequence WHERE name = 'games'").fetchone()
            for game_id in range(1, min(int(last[0]), 10**6) + 1 if last else 0):
                with suppress(Refused), damaged.reading() as connection:
                    rescued.append(records.read(connection, game_id))
        self._database = Database(self._database.path)
        self._database.prepare()
        with self._database.writing() as connection:
            count = len([records.insert(connection, record) for record in rescued if record])
        self.warning = f"The saved games were damaged. Games rescued: {count}. The old file is kept as {aside}"

    def close(self) -> None:
        self._database.close()

    @_recovering
    def add(self, game: Game) -> Record:
        now, fresh = time.time(), self.settings().new_session
        with self._database.writing() as connection:
            latest = connection.execute("SELECT session, updated FROM games ORDER BY updated DESC LIMIT 1").fetchone()
            if latest and not fresh and now - latest[1] < SESSION_BREAK:
                session = latest[0]
            else:
                session = connection.execute("SELECT coalesce(max(session), 0) + 1 FROM games").fetchone()[0]
            connection.execute("DELETE FROM settings WHERE key = 'new_session'")
            record = Record(0, session, now, now, 0, game)
            return replace(record, id=records.insert(connection, record))

    @_recovering
    def save(self, record: Record, game: Game) -> Record:
        """Store `game` as what became of `record`."""
        saved = replace(record, updated=time.time(), revision=record.revision + 1, game=game)
        with self._database.writing() as connection:
            if records.update(connection, record, saved):
                return saved
            if connection.execute("SELECT 1 FROM games WHERE id = ?", (record.id,)).fetchone():
                raise ChangedElsewhere("This game was changed in another window.")
            # Deleted elsewhere, or lost with a damaged file. The players are still playing it.
            records.insert(connection, saved)
            return saved

    @_recovering
    def load(self, game_id: int) -> Record:
        with self._database.reading() as connection:
            if record := records.read(connection, game_id):
                return record
        raise Refused("That game is no longer stored.")

    @_recovering
    def unfinished(self) -> Record | None:
        """The last game played that is not over. One with no moves counts only while it is the latest."""
        with self._database.reading() as connection:
            row = connection.execute(
                "SELECT id FROM games WHERE NOT over AND (made OR updated = (SELECT max(updated) FROM games))"
                " ORDER BY updated DESC LIMIT 1"
            ).fetchone()
            return records.read(connection, row[0]) if row else None

    @_recovering
    def latest(self, count: int) -> list[Record]:
        with self._database.reading() as connection:
            rows = connection.execute("SELECT id FROM games ORDER BY updated DESC LIMIT ?", (count,)).fetchall()
            return [record for (game_id,) in rows if (record := records.read(connection, game_id))]

    def recent_names(self) -> list[str]:
        names = [player.name for record in self.latest(6) for player in record.game.state.players]
        return list({name_key(name): name for name in names}.values())

    @_recovering
    def session(self, number: int | None = None) -> list[Record]:
        """A session's games, by default those of the one last played in."""
        if number is None:
            if not (latest := self.latest(1)):
                raise Refused("No games have been played yet.")
            number = latest[0].session
        with self._database.reading() as connection:
            rows = connection.execute("SELECT id FROM games WHERE session = ? ORDER BY id", (number,)).fetchall()
            if not rows:
                raise Refused(f"There is no session {number}. `scorekeeper history` lists them.")
            return [record for (game_id,) in rows if (record := records.read(connection, game_id))]

    @_recovering
    def listings(self, sessions: int = -1) -> list[Listing]:
        """Games in brief, newest session first: all of them, or those of so many sessions."""
        with self._database.reading() as connection:
            rows = connection.execute(
                "SELECT id, session, started, summary FROM games WHERE session IN"
                " (SELECT DISTINCT session FROM games ORDER BY session DESC LIMIT ?) ORDER BY session DESC, id",
                (sessions,),
            ).fetchall()
            listings = []
            for game_id, session, started, stored in rows:
                if stored:
                    listings.append(Listing(game_id, session, started, _SUMMARY.decode(stored)))
                elif record := records.read(connection, game_id):
                    listings.append(Listing(game_id, session, started, summarise(record.game.state)))
            return listings

    @_recovering
    def delete_session(self, number: int) -> None:
        with self._database.writing() as connection:
            connection.execute("DELETE FROM games WHERE session = ?", (number,))

    @_recovering
    def settings(self) -> Settings:
        with self._database.reading() as connection:
            rows = connection.execute("SELECT key, value FROM settings")
            return msgspec.convert({key: msgspec.json.decode(value) for key, value in rows}, Settings)

    @_recovering
    def remember(self, /, **settings: str | bool) -> None:
        with self._database.writing() as connection:
            rows = [(key, records.as_json(value)) for key, value in settings.items()]
            connection.executemany("INSERT OR REPLACE INTO settings VALUES (?, ?)", rows)
