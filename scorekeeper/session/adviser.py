"""The coach for one table of rules, solving in the background. NumPy loads only once it is needed."""

import threading
from collections.abc import Callable
from concurrent.futures import CancelledError
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from scorekeeper.game.notation import Dice
from scorekeeper.game.rules import Rules
from scorekeeper.game.scoring import Keep
from scorekeeper.game.state import State

if TYPE_CHECKING:
    from scorekeeper.coach.turn import Lanes


@dataclass(frozen=True)
class Proposal:
    keep: Keep
    banks: bool = False
    reason: str = ""


class Adviser:
    def __init__(self, rules: Rules, cache: Path | None) -> None:
        self.rules, self._cache = rules, cache
        self.table: Lanes | None = None
        self.progress = 0.0
        self._stopping = threading.Event()
        self._solver: threading.Thread | None = None

    def start(self, when_solved: Callable[[], object] = lambda: None) -> None:
        if self._solver is None:
            self._solver = threading.Thread(target=self._solve, args=[when_solved], name="coach", daemon=True)
            self._solver.start()

    def stop(self) -> None:
        self._stopping.set()

    def _report(self, progress: float) -> None:
        self.progress = progress
        if self._stopping.is_set():
            raise CancelledError

    def _solve(self, when_solved: Callable[[], object]) -> None:
        from scorekeeper.coach.odds import odds_for
        from scorekeeper.coach.tables import solved_table

        # With a cached table, the first throw would otherwise wait for these.
        odds_for(self.rules)
        with suppress(CancelledError):
            self.table = solved_table(self._cache, self.rules, self._report)
            when_solved()

    def proposals(self, state: State, throw: Dice) -> list[Proposal]:
        """Each legal keep with its better action, best first."""
        from scorekeeper.coach.outlook import advise
        from scorekeeper.coach.position import Position
        from scorekeeper.coach.wording import reason

        choices, measure = advise(self.rules, self.table, Position.of(state), state.turn.points, throw)
        best: dict[Keep, Proposal] = {}
        for choice in choices:
            why = reason(choice, choices[0], measure, len(throw))
            best.setdefault(choice.keep, Proposal(choice.keep, choice.action == "bank", why))
        return list(best.values())
