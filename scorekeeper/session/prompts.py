"""The keys that apply now, and what each would do."""

from typing import NamedTuple

from scorekeeper.errors import Refused
from scorekeeper.game.moves import Farkle

from .follower import Follower
from .scorepad import Scorepad


class Prompt(NamedTuple):
    key: str
    does: str


def _outcome(pad: Scorepad, key: str) -> str:
    try:
        move = pad.move_for(key)
        after = pad.game.after(move)
    except Refused:
        return ""
    if len(after.turns) == len(pad.state.turns):
        kept = after.turn.points - pad.state.turn.points
        return f"keep {kept:,}, roll {after.turn.in_hand}"
    turn = after.turns[-1]
    if turn.end == "farkle":
        return "confirm farkle" if isinstance(move, Farkle) and move.throw else "farkle"
    return {"won": "win the game", "short": "stop with 0"}.get(turn.end or "", f"bank {turn.scored:,}")


def prompts(follower: Follower) -> list[Prompt]:
    """Most important first."""
    pad = follower.pad
    entry, state = pad.entry, pad.state
    if state.outcome:
        return [Prompt("a", "play again"), Prompt("n", "new game"), Prompt("u", "undo")]
    if pad.total is not None:
        offered = [("enter", _outcome(pad, "enter")), ("0-9", "the turn's total"), ("escape", "cancel")]
    elif pad.shown:
        second = entry.faces[entry.cursor].second
        offered = [
            ("enter", _outcome(pad, "enter")),
            ("b", "" if pad.keeps and pad.keeps[0].wins else _outcome(pad, "b")),
            ("g", f"make it a {second}" * (second and entry.faces[entry.cursor].doubtful)),
            ("tab", "next keep" * (len(entry.proposals) > 1)),
            ("←→↑↓", "correct"),
            ("escape", "retype"),
            ("space", "mark" * bool(pad.keeps)),
            ("x", "remove die"),
        ]
    else:
        crowded, offer = len(entry.faces) > state.turn.in_hand, state.on_offer
        offered = [
            ("a", "use these dice" * bool(follower.miscount and not entry.faces)),
            ("x", "remove die") if crowded else ("1-6", "type dice"),
            ("enter", _outcome(pad, "enter")),
            ("b", _outcome(pad, "b")),
            ("p", f"take over {offer.points:,}" if offer else ""),
            ("f", "farkle"),
            ("t", "type a total"),
            ("backspace", "erase") if entry.faces else ("u", "undo" * bool(pad.game.made)),
            ("r", "redo" * (pad.game.made < len(pad.game.log))),
        ]
    return [Prompt(key, does) for key, does in offered if does]
