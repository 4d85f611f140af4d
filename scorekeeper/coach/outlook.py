"""What each way of playing the present turn is worth."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from scorekeeper.game.notation import Dice
from scorekeeper.game.rules import DICE, STEP, Rules
from scorekeeper.game.scoring import Keep, legal_keeps

from .chase import LONGEST_CHASE, catch_up
from .odds import odds_for
from .position import Position, Standing
from .solver import PADDING
from .turn import Lanes, Values, throw_values

Action = Literal["roll", "bank", "win"]
Measure = Literal["exact", "estimate", "points"]
"""A worth is a win chance, exact or estimated, or else the turn's expected points."""

WIN_POINTS = 10_000
LOOK_AHEAD = 170
"""In steps: how long a turn is followed, unless a last turn needs more."""


@dataclass(frozen=True, slots=True)
class Choice:
    keep: Keep
    action: Action
    worth: float
    dice_left: int
    risk: float
    """Of a farkle on the next throw."""


def least_steps(rules: Rules, player: Standing) -> int:
    return rules.opening // STEP if rules.opening_every_turn or not player.opened else 0


def is_exact(rules: Rules, players: int) -> bool:
    unmodelled = rules.three_farkles or rules.piggyback or rules.shared_ties or rules.ending == "equal-turns"
    return players == 2 and not unmodelled


def against_all(chances: list[Values]) -> Values:
    """An estimate of beating every rival, from the chance against each; exact for one."""
    against = sum((1 - chance) / np.maximum(chance, 1e-12) for chance in chances)
    return np.asarray(1 / (1 + against))


class Outlook:
    """Holds for the turn from `since` points set aside up to `until`. With no table it goes by expected points."""

    def __init__(self, rules: Rules, table: Lanes | None, position: Position, since: int, until: int) -> None:
        self._rules, self._odds, self._table, self._position = rules, odds_for(rules), table, position
        self.measure = self._measure()
        self._least, self._first = least_steps(rules, position.me), since // STEP
        goal = max(rival.steps for rival in position.rivals) if position.last_turn else rules.target // STEP
        ahead = min(LONGEST_CHASE if position.last_turn else LOOK_AHEAD, goal + PADDING - position.me.steps)
        last = max(until // STEP + 2 * PADDING, ahead, self._least) + 1
        turn = np.arange(self._first, last + self._odds.reach)
        self.farkle = float(self._stopping(np.zeros(1, int))[0])
        self._bank = np.where(turn < self._least, self.farkle, self._stopping(turn))
        self.win = WIN_POINTS if self.measure == "points" else 1
        self._throws = throw_values(self._odds, self._bank, self.farkle, self.win)

    def _measure(self) -> Measure:
        rules, position = self._rules, self._position
        if not position.rivals or (self._table is None and not position.last_turn):
            return "points"
        return "exact" if is_exact(rules, 1 + len(position.rivals)) else "estimate"

    def _stopping(self, turn: np.ndarray) -> Values:
        rules, (me, rivals) = self._rules, (self._position.me, self._position.rivals)
        totals, target = me.steps + turn, rules.target // STEP
        if self.measure == "points":
            finishes = not rivals or rules.ending == "first-to-target"
            # Reaching the target ends these games, so it is never worth risking for more.
            return np.asarray(np.maximum(turn * float(STEP), WIN_POINTS * (finishes & (totals >= target))))
        unbeaten = np.ones(len(turn))
        for rival in rivals:
            if rival.to_play and rules.ending != "first-to-target":
                unbeaten *= 1 - catch_up(self._odds, totals + 1 - rival.steps, least_steps(rules, rival))
        if self._position.last_turn:
            return np.asarray(unbeaten * (totals + rules.shared_ties > max(rival.steps for rival in rivals)))
        assert self._table is not None
        rows = np.where(turn > 0, np.clip(totals, 1, target - 1), me.index)
        racing = against_all([1 - self._table[rival.index, rows].astype(float) for rival in rivals])
        return np.where(totals >= target, unbeaten, racing)

    def bank(self, points: int) -> float:
        return float(self._bank[points // STEP - self._first])

    def throw(self, points: int, dice: int) -> float:
        return float(self._throws[points // STEP - self._first, dice - 1])

    def choices(self, points: int, throw: Dice) -> list[Choice]:
        """Every legal move but stopping unopened, best first."""
        choices = []
        for keep in legal_keeps(self._rules, throw):
            if keep.wins:
                return [Choice(keep, "win", self.win, 0, 0)]
            held, left = points + keep.points, len(throw) - len(keep.dice) or DICE
            if held // STEP >= self._least:
                choices.append(Choice(keep, "bank", self.bank(held), left, 0))
            choices.append(Choice(keep, "roll", self.throw(held, left), left, float(self._odds.farkle[left - 1])))
        # Between equals the surer and richer move comes first.
        return sorted(choices, key=lambda choice: (-round(choice.worth, 12), choice.action != "bank"))


def advise(
    rules: Rules, table: Lanes | None, position: Position, points: int, throw: Dice
) -> tuple[list[Choice], Measure]:
    """The moves open to a player with `points` set aside before this throw, and what their worth measures."""
    most = max((keep.points for keep in legal_keeps(rules, throw)), default=0)
    outlook = Outlook(rules, table, position, points, points + most)
    return outlook.choices(points, throw), outlook.measure
