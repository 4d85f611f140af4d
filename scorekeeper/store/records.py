"""A game as rows, and rows as a game."""

from dataclasses import dataclass
from sqlite3 import Connection

import msgspec

from scorekeeper.errors import Refused
from scorekeeper.game.log import Game
from scorekeeper.game.moves import Move
from scorekeeper.game.rules import Rules
from scorekeeper.game.summary import summarise

_MOVE: msgspec.json.Decoder[Move] = msgspec.json.Decoder(Move)


@dataclass(frozen=True)
class Record:
    """A game as it stands on disk."""

    id: int
    session: int
    started: float
    updated: float
    revision: int
    game: Game


def as_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def read(connection: Connection, game_id: int) -> Record | None:
    row = connection.execute(
        "SELECT session, started, updated, revision, made, names, rules FROM games WHERE id = ?", (game_id,)
    ).fetchone()
    if row is None:
        return None
    session, started, updated, revision, made, names, rules = row
    moves = connection.execute("SELECT move FROM moves WHERE game = ? ORDER BY number", (game_id,))
    try:
        log = [_MOVE.decode(move) for (move,) in moves]
        game = Game(msgspec.json.decode(rules, type=Rules), msgspec.json.decode(names, type=list[str]), log, made)
    except (Refused, TypeError, IndexError) as error:
        raise msgspec.DecodeError("the log does not replay") from error
    if game.made != made:
        raise msgspec.DecodeError("moves are missing")
    return Record(game_id, session, started, updated, revision, game)


def insert(connection: Connection, record: Record) -> int:
    """Returns the game's id, which is a new one if the record's is 0."""
    game = record.game
    cursor = connection.execute(
        "INSERT INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (
            *(record.id or None, record.session, record.started, record.updated, record.revision),
            *(game.made, bool(game.state.outcome), as_json(game.names), as_json(game.rules), _summary(game)),
        ),
    )
    assert cursor.lastrowid
    _insert_moves(connection, cursor.lastrowid, game, 0)
    return cursor.lastrowid


def update(connection: Connection, before: Record, after: Record) -> bool:
    """False, with nothing written, if the row is no longer `before`."""
    game = after.game
    changed = connection.execute(
        "UPDATE games SET updated = ?, revision = ?, made = ?, over = ?, summary = ? WHERE id = ? AND revision = ?",
        (
            after.updated,
            after.revision,
            game.made,
            bool(game.state.outcome),
            _summary(game),
            before.id,
            before.revision,
        ),
    ).rowcount
    if changed and game.log != before.game.log:
        kept = min(before.game.made, game.made)
        connection.execute("DELETE FROM moves WHERE game = ? AND number >= ?", (before.id, kept))
        _insert_moves(connection, before.id, game, kept)
    return bool(changed)


def _summary(game: Game) -> str | None:
    return as_json(summarise(game.state)) if game.state.outcome else None


def _insert_moves(connection: Connection, game_id: int, game: Game, first: int) -> None:
    rows = ((game_id, number, as_json(move)) for number, move in enumerate(game.log[first:], first))
    connection.executemany("INSERT INTO moves VALUES (?, ?, ?)", rows)
