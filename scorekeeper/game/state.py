"""A game at one moment. Players are known by their place in `players`, which never changes."""

from typing import Literal

from msgspec import Struct

from .moves import Source
from .notation import Dice, join_names
from .rules import DICE, STEP, Rules
from .scoring import Keep

TurnEnd = Literal["banked", "farkle", "short", "skipped", "won"]
"""`short` is stopping below the opening."""


class Player(Struct, frozen=True):
    name: str
    total: int = 0
    opened: bool = False
    farkles_running: int = 0
    total_since: int = 0
    """How many turns had been played when the total last changed; it breaks ties."""


class Throw(Struct, frozen=True):
    dice: Dice
    """Empty where the whole throw was not entered."""
    keep: Keep | None
    source: Source
    hot: bool = False


class Turn(Struct, frozen=True):
    player: int
    round: int
    throws: tuple[Throw, ...] = ()
    points: int = 0
    """Set aside so far; in a farkle, what was lost."""
    in_hand: int = DICE
    taken_over: int = 0
    final: bool = False
    end: TurnEnd | None = None
    scored: int = 0
    total: int = 0
    opens: bool = False
    edited: bool = False

    @property
    def hot_dice(self) -> int:
        return sum(throw.hot for throw in self.throws)

    @property
    def fully_thrown(self) -> bool:
        return bool(self.throws) and all(throw.dice for throw in self.throws)


class Outcome(Struct, frozen=True):
    winners: tuple[int, ...]
    reason: Literal["highest", "first-there", "shared", "six-of-a-kind", "ended-early"]


class State(Struct, frozen=True):
    rules: Rules
    players: tuple[Player, ...]
    seats: tuple[int, ...]
    """Those still playing, in order."""
    turn: Turn
    turns: tuple[Turn, ...] = ()
    played: frozenset[int] = frozenset()
    """Who has had a turn in this round."""
    chasers: frozenset[int] | None = None
    """Who still has a last turn, once the target is reached."""
    outcome: Outcome | None = None

    @property
    def player(self) -> Player:
        return self.players[self.turn.player]

    @property
    def ranking(self) -> list[int]:
        return sorted(self.seats, key=lambda seat: (-self.players[seat].total, self.players[seat].total_since))

    @property
    def to_beat(self) -> int:
        return max(self.players[seat].total for seat in self.seats)

    def least_to_bank(self, player: int) -> int:
        return self.rules.opening if self.rules.opening_every_turn or not self.players[player].opened else 0

    def needed_to_win(self, player: int) -> int:
        """In one turn of the final round."""
        behind = self.to_beat - self.players[player].total
        return max(behind + (0 if self.rules.shared_ties else STEP), self.least_to_bank(player))

    def seats_after(self, player: int) -> tuple[int, ...]:
        at = self.seats.index(player)
        return self.seats[at + 1 :] + self.seats[:at]

    @property
    def on_offer(self) -> Turn | None:
        """The turn that the current player may piggyback on."""
        if not (self.rules.piggyback and self.turns) or self.turn.points:
            return None
        last = self.turns[-1]
        return last if last.end == "banked" and last.throws and last.player != self.turn.player else None

    @property
    def winners(self) -> list[str]:
        return [self.players[winner].name for winner in self.outcome.winners] if self.outcome else []

    @property
    def verdict(self) -> str:
        if self.outcome is None:
            return "Not finished"
        if not self.outcome.winners:
            return "Ended early, with no score"
        names, total = join_names(self.winners), f"{self.to_beat:,}"
        level = [self.players[seat].name for seat in self.ranking if self.players[seat].total == self.to_beat]
        if self.outcome.reason == "six-of-a-kind":
            return f"{names} wins with six of a kind"
        if len(self.winners) > 1:
            result = f"{names} share the win on {total}"
        elif len(level) > 1:
            result = f"{names} wins: level with {join_names(level[1:])} on {total}, but got there first"
        else:
            result = f"{names} wins with {total}"
        return f"Ended early. {result}" if self.outcome.reason == "ended-early" else result
