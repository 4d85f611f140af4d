"""Opening one turn from the score sheet, and correcting it."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from scorekeeper.game.edits import consequences, parse_turn, write_turn
from scorekeeper.game.moves import Edit
from scorekeeper.review.sheet import Cell, throw_lines
from scorekeeper.store.records import Record

from .base import Ask, Confirm

if TYPE_CHECKING:
    from scorekeeper.tui.app import Scorekeeper

HOW = "To correct it, type its total (0 is a farkle), or each throw and the dice kept from it, like 113456:11 2346:f."


def ask_to_edit(app: "Scorekeeper", record: Record, number: int, done: Callable[[Record], object]) -> None:
    state = record.game.state
    turn = state.turns[number]

    def apply(edit: Edit, agreed: bool | None = True) -> None:
        if agreed:
            with app.refusals_shown():
                done(app.make(record, edit))

    def check(text: str) -> Callable[[], object] | None:
        if text.strip() == write_turn(turn):
            return None
        edit = Edit(number, parse_turn(text, turn))
        if changes := consequences(state, record.game.after(edit)):
            return lambda: app.push_screen(
                Confirm("This edit changes the game", changes, "apply it"), partial(apply, edit)
            )
        return partial(apply, edit)

    heading = f"{state.players[turn.player].name}, round {turn.round}: {Cell(number, turn).text}"
    lines = throw_lines(turn)
    app.push_screen(Ask(heading, check, write_turn(turn), "\n".join([*lines, "", HOW])))
