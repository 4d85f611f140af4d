"""Changing who is playing, mid-game."""

from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.widgets import Label, OptionList

from scorekeeper.errors import Refused
from scorekeeper.game.moves import End, Join, Leave, Move, Rename, Reorder, Skip
from scorekeeper.session.prompts import Prompt
from scorekeeper.session.scorepad import Scorepad
from scorekeeper.tui.widgets.bars import KeyBar

from .base import Ask, Dialog, words
from .who_starts import WhoStarts


class PlayersScreen(Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("j", "join"),
        Binding("r", "rename"),
        Binding("l", "leave"),
        Binding("minus", "move(-1)"),
        Binding("plus,equals_sign", "move(1)"),
        Binding("s", "skip"),
        Binding("w", "who_starts"),
        Binding("e", "end"),
    ]

    def __init__(self, pad: Scorepad) -> None:
        super().__init__()
        self._pad = pad

    def compose(self) -> ComposeResult:
        chosen = [("j", "join"), ("r", "rename"), ("l", "leave"), ("-", "earlier"), ("+", "later")]
        with Vertical(classes="dialog"):
            yield Label("Who is playing", classes="heading")
            yield OptionList()
            yield words("", "problem")
            yield KeyBar(lambda: [Prompt(*pair) for pair in chosen], self._game_keys)

    def _game_keys(self) -> list[Prompt]:
        first = [Prompt("w", "roll for who starts")] * (not self._pad.state.turns)
        return [*first, Prompt("s", "skip this turn"), Prompt("e", "end the game"), Prompt("escape", "back")]

    def on_mount(self) -> None:
        self._list(self._pad.state.turn.player)

    def _list(self, chosen: int) -> None:
        state, options = self._pad.state, self.query_one(OptionList)
        players = ((seat == state.turn.player, state.players[seat]) for seat in state.seats)
        options.set_options([Text(f"{'▶' if up else ' '} {player.name}  {player.total:,}") for up, player in players])
        options.highlighted = state.seats.index(chosen) if chosen in state.seats else 0
        self._seats = state.seats
        self.redraw()

    @property
    def _chosen(self) -> int:
        return self._seats[self.query_one(OptionList).highlighted or 0]

    def _make(self, move: Move) -> None:
        chosen = self._chosen
        try:
            self._pad.make(move)
        finally:
            self._list(chosen)

    def _try(self, move: Move, then_close: bool = False) -> None:
        try:
            self._make(move)
        except Refused as refusal:
            self.complain(refusal)
            return
        if then_close:
            self.call_later(self.close, None)

    def action_join(self) -> None:
        self.app.push_screen(Ask("Who is joining?", lambda name: self._make(Join(name))))

    def action_rename(self) -> None:
        seat = self._chosen
        name = self._pad.state.players[seat].name
        self.app.push_screen(Ask(f"Rename {name}", lambda new: self._make(Rename(seat, new)), name))

    def action_leave(self) -> None:
        self._try(Leave(self._chosen))

    def action_move(self, step: int) -> None:
        seats = list(self._seats)
        at = seats.index(self._chosen)
        if 0 <= at + step < len(seats):
            seats.insert(at + step, seats.pop(at))
            self._try(Reorder(tuple(seats)))

    def action_skip(self) -> None:
        self._try(Skip(), then_close=True)

    def action_end(self) -> None:
        self._try(End(), then_close=True)

    def action_who_starts(self) -> None:
        state = self._pad.state

        def start_with(first: int | None) -> None:
            if first is not None:
                self._try(Reorder(state.seats[first:] + state.seats[:first]), then_close=True)

        if not state.turns and len(state.seats) > 1:
            self.app.push_screen(WhoStarts([state.players[seat].name for seat in state.seats]), start_with)
