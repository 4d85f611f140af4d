"""One line about what has just happened."""

from dataclasses import dataclass
from typing import Literal

from scorekeeper.game.moves import Edit, End, Join, Leave, Move, Piggyback, Rename, Reorder
from scorekeeper.game.state import State, Turn

Mood = Literal["plain", "refusal", "question", "bank", "hot", "farkle"]


@dataclass(frozen=True)
class Notice:
    text: str = ""
    mood: Mood = "plain"


def after_move(move: Move, before: State, after: State) -> Notice:
    match move:
        case Join():
            return Notice(f"{after.players[after.seats[-1]].name} joins.")
        case Leave(player):
            return Notice(f"{after.players[player].name} leaves.")
        case Edit(turn):
            edited = before.turns[turn]
            return Notice(f"{after.players[edited.player].name}'s turn in round {edited.round} is edited.")
        case Piggyback():
            return Notice(f"{after.player.name} takes over {after.turn.points:,} and {after.turn.in_hand} dice.")
        case Rename() | Reorder() | End():
            return Notice()
    if len(after.turns) > len(before.turns):
        return _turn_ended(before.player.name, after.turns[-1])
    throw = after.turn.throws[-1]
    if throw.hot:
        return Notice(
            f"HOT DICE! {after.player.name} throws all six again, with {after.turn.points:,} at stake.", "hot"
        )
    return Notice(f"{after.player.name} keeps {throw.keep.explained if throw.keep else ''}.")


def _turn_ended(name: str, turn: Turn) -> Notice:
    if turn.end == "farkle":
        lost = f" loses {turn.points:,}" if turn.points else " scores nothing"
        penalty = f" A third in a row costs {-turn.scored:,}." if turn.scored else ""
        return Notice(f"FARKLE! {name}{lost}.{penalty}", "farkle")
    if turn.end == "banked":
        return Notice(f"{name} banks {turn.scored:,}{' and opens' if turn.opens else ''}.", "bank")
    words = {"short": "stops short of opening, and scores 0", "skipped": "is skipped", "won": "throws six of a kind"}
    return Notice(f"{name} {words[turn.end or 'skipped']}.")
