"""Luck and skill: each change in a player's win chance, put down to the dice or to a decision."""

from dataclasses import dataclass, field, replace

from scorekeeper.coach.chances import win_chances
from scorekeeper.coach.outlook import Choice, Outlook, is_exact
from scorekeeper.coach.position import Position
from scorekeeper.coach.turn import Lanes
from scorekeeper.coach.wording import action_words
from scorekeeper.game.log import Game
from scorekeeper.game.notation import Dice, spell
from scorekeeper.game.rules import DICE
from scorekeeper.game.scoring import legal_keeps
from scorekeeper.game.state import State, Turn

NOTICEABLE = 0.0005


@dataclass(frozen=True)
class Mistake:
    round: int
    throw: Dice
    in_hand: int
    """Points set aside before the throw."""
    played: Choice
    better: Choice

    @property
    def cost(self) -> float:
        return self.better.worth - self.played.worth

    @property
    def text(self) -> str:
        played, better = (action_words(choice, len(self.throw)).lower() for choice in (self.played, self.better))
        held = f" on {self.in_hand:,}" if self.in_hand else ""
        moment = f"Round {self.round}, {spell(sorted(self.throw))}{held}"
        return f"{moment}: chose to {played}. Better: {better} ({self.cost:+.1%})."


@dataclass
class Account:
    """`start` and the changes add up to `result`."""

    name: str
    start: float = 0
    luck: float = 0
    skill: float = 0
    left_out: float = 0
    """From the player's own turns that lack their throws."""
    result: float = 0
    mistakes: list[Mistake] = field(default_factory=list)

    @property
    def rivals(self) -> float:
        """From the others' turns: their luck and their mistakes."""
        return self.result - self.start - self.luck - self.skill - self.left_out

    @property
    def costliest(self) -> list[Mistake]:
        return sorted(self.mistakes, key=lambda mistake: -mistake.cost)[:3]


@dataclass(frozen=True)
class Analysis:
    accounts: list[Account]
    chances: list[list[tuple[int, float]]]
    """For each player, their win chance after so many turns."""
    turns_left_out: int
    exact: bool

    @property
    def highest_chance(self) -> float:
        """The top of a chart: a half is enough while many players are still close."""
        return 1 if any(chance > 0.5 for line in self.chances for _, chance in line) else 0.5

    @property
    def caveats(self) -> list[str]:
        count = self.turns_left_out
        left_out = f"Turns entered without their full throws are left out: {count} in this game."
        return [left_out] * bool(count) + ["These chances are estimates."] * (not self.exact)


def turn_states(game: Game) -> list[State]:
    """For each turn, the last state before it ended, which has its seats, totals and phase; then the present one."""
    return list({len(each.turns): each for each in game.history()}.values())


def analyse(game: Game, table: Lanes) -> Analysis:
    state = game.state
    before = turn_states(game)
    chances = [win_chances(table, each) for each in before]
    lines = [[(at, now[p]) for at, now in enumerate(chances) if p in now] for p in range(len(state.players))]
    accounts = [
        Account(player.name, start=line[0][1] if line else 0, result=chances[-1].get(at, 0))
        for at, (player, line) in enumerate(zip(state.players, lines, strict=True))
    ]
    left_out = 0
    for number, turn in enumerate(state.turns):
        account = accounts[turn.player]
        if turn.fully_thrown and turn.end != "skipped" and len(before[number].seats) > 1:
            weigh_turn(account, before[number], turn, table)
        else:
            account.left_out += chances[number + 1].get(turn.player, 0) - chances[number][turn.player]
            left_out += turn.end != "skipped"
    return Analysis(accounts, lines, left_out, is_exact(state.rules, len(state.players)))


def weigh_turn(account: Account, state: State, turn: Turn, table: Lanes) -> None:
    most = max((keep.points for throw in turn.throws for keep in legal_keeps(state.rules, throw.dice)), default=0)
    outlook = Outlook(state.rules, table, Position.of(state), 0, turn.points + most)
    points = turn.taken_over
    chance = outlook.throw(points, len(turn.throws[0].dice))
    account.skill += chance - outlook.throw(0, DICE)
    for throw in turn.throws:
        if throw.keep is None:
            account.luck += outlook.farkle - chance
            return
        choices = outlook.choices(points, throw.dice)
        best, action = choices[0], "bank" if throw is turn.throws[-1] else "roll"
        alike = [choice for choice in choices if choice.keep == throw.keep]
        stopped_short = replace(alike[0], action="bank", worth=outlook.farkle)
        played = next((choice for choice in alike if choice.action in (action, "win")), stopped_short)
        account.luck += best.worth - chance
        account.skill += played.worth - best.worth
        if best.worth - played.worth > NOTICEABLE:
            account.mistakes.append(Mistake(turn.round, throw.dice, points, played, best))
        points, chance = points + throw.keep.points, played.worth
