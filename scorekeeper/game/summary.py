"""A game boiled down to what history and lifetime statistics need."""

from collections import Counter

from msgspec import Struct

from .state import State


class Tally(Struct):
    name: str
    total: int = 0
    won: bool = False
    turns: int = 0
    points: int = 0
    best_turn: int = 0
    farkles: int = 0
    hot_dice: int = 0


class Summary(Struct):
    players: list[Tally]
    over: bool
    faces: list[int]
    """How often each face came up, among throws that were recorded whatever they showed."""
    seen: int
    """Throws that the camera read, of which `corrected` needed a correction."""
    corrected: int


def summarise(state: State) -> Summary:
    tallies = [Tally(player.name, player.total, player.name in state.winners) for player in state.players]
    for turn in state.turns:
        tally = tallies[turn.player]
        tally.turns += turn.end != "skipped"
        tally.points += turn.scored
        tally.best_turn = max(tally.best_turn, turn.scored)
        tally.farkles += turn.end == "farkle"
        tally.hot_dice += turn.hot_dice
    throws = [throw for turn in state.turns for throw in turn.throws]
    # People who type only some throws skip the farkles, which would make fair dice look rich in 1s and 5s.
    complete = all(turn.fully_thrown or turn.end == "skipped" for turn in state.turns)
    faces = Counter(die for throw in throws if complete or throw.source != "typed" for die in throw.dice)
    sources = Counter(throw.source for throw in throws)
    seen = sources["seen"] + sources["corrected"]
    return Summary(tallies, bool(state.outcome), [faces[face] for face in range(1, 7)], seen, sources["corrected"])
