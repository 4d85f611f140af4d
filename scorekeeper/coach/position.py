"""All that the best move depends on, seen from the player about to throw."""

from dataclasses import dataclass

from scorekeeper.errors import Refused
from scorekeeper.game.rules import STEP, Rules
from scorekeeper.game.state import State


@dataclass(frozen=True, slots=True)
class Standing:
    total: int
    opened: bool
    to_play: bool = True
    """False once a player has had their last turn."""

    @property
    def steps(self) -> int:
        return self.total // STEP

    @property
    def index(self) -> int:
        """The row of a solved table, where 0 means unopened."""
        return max(self.steps, 1) if self.opened and self.total else 0


@dataclass(frozen=True, slots=True)
class Position:
    me: Standing
    rivals: tuple[Standing, ...]
    """In the order that they play."""
    last_turn: bool = False

    @classmethod
    def of(cls, state: State) -> "Position":
        def standing(seat: int) -> Standing:
            if state.chasers is not None:
                to_play = seat in state.chasers
            else:
                to_play = state.rules.ending != "equal-turns" or seat not in state.played
            return Standing(state.players[seat].total, state.players[seat].opened, to_play)

        seat = state.turn.player
        return cls(standing(seat), tuple(map(standing, state.seats_after(seat))), state.chasers is not None)

    @classmethod
    def from_totals(cls, rules: Rules, totals: list[int]) -> "Position":
        """Totals in playing order, the thrower's first. 0 is unopened."""
        reached = [at for at, total in enumerate(totals) if total >= rules.target]
        if reached and (reached[0] == 0 or rules.ending == "first-to-target"):
            raise Refused(f"With those scores the game to {rules.target:,} is already over.")
        # Whoever reached the target first, and everyone between them and the thrower, has had their last turn.
        done = reached[0] if reached else len(totals)
        me, *rivals = (Standing(total, total > 0, at < done) for at, total in enumerate(totals))
        return cls(me, tuple(rivals), bool(reached))
