"""What each key does to the game in play. Every move is on disk before anything here changes."""

from collections.abc import Callable

from scorekeeper.errors import Refused
from scorekeeper.game.log import Game
from scorekeeper.game.moves import Bank, Farkle, Move, Piggyback, Roll, Total
from scorekeeper.game.notation import parse_points
from scorekeeper.game.scoring import Keep, legal_keeps
from scorekeeper.game.state import State
from scorekeeper.store.database import StoreFault
from scorekeeper.store.games import ChangedElsewhere, Store
from scorekeeper.store.records import Record

from .adviser import Adviser, Proposal
from .entry import Entry, Face
from .notices import Notice, after_move

TOTAL_DIGITS = 6


class Scorepad:
    def __init__(self, store: Store, record: Record, adviser: Adviser) -> None:
        self.store, self.record, self.adviser = store, record, adviser
        self.coached = store.settings().coach
        self.entry = Entry()
        self.total: str | None = None
        """The digits typed after `t`."""
        self.notice = Notice()
        self._asked: Move | None = None

    @property
    def game(self) -> Game:
        return self.record.game

    @property
    def state(self) -> State:
        return self.game.state

    @property
    def shown(self) -> bool:
        return len(self.entry.faces) == self.state.turn.in_hand

    @property
    def keeps(self) -> tuple[Keep, ...]:
        return legal_keeps(self.state.rules, self.entry.values)

    def show(self, entry: Entry) -> None:
        self.entry = entry
        entry.point_at_doubt()
        self.propose()

    def propose(self) -> None:
        if not self.shown:
            self.entry.propose([])
        elif self.coached:
            self.entry.propose(self.adviser.proposals(self.state, self.entry.values))
        else:
            self.entry.propose([Proposal(keep) for keep in self.keeps])

    def move_for(self, key: str) -> Move:
        """The move that `enter`, `b` or `f` would make now."""
        entry = self.entry
        if self.total is not None and key != "f":
            if not self.total:
                raise Refused("Type the turn's total, then Enter.")
            return Total(parse_points(self.total))
        if not self.shown:
            if len(entry.faces) > self.state.turn.in_hand:
                raise Refused("There are too many dice. x removes the one under the cursor.")
            if key == "enter" and not entry.faces:
                raise Refused("Type the throw first, or just the dice kept.")
            return Farkle() if key == "f" else (Bank if key == "b" else Roll)(entry.values)
        if key == "f" or (key == "enter" and not self.keeps):
            return Farkle(entry.values, entry.source)
        if not self.keeps:
            raise Refused("Nothing scores, so there is nothing to bank. Enter confirms the farkle.")
        if self.keeps[0].wins or (key == "b" and not entry.chosen):
            return Bank(self.keeps[0].dice, entry.values, entry.source)
        return (Bank if key == "b" else Roll)(entry.marked, entry.values, entry.source)

    def make(self, move: Move) -> None:
        before = self.state
        self._change(lambda game: game.push(move))
        self.notice = after_move(move, before, self.state)

    def _change(self, alter: Callable[[Game], None]) -> None:
        game, before = self.game.copy(), self.state
        alter(game)
        try:
            self.record = self.store.save(self.record, game)
        except ChangedElsewhere as error:
            self.record, self.entry, self.total = self.store.load(self.record.id), Entry(), None
            raise Refused(f"{error} It is now up to date here; your last key was not applied.") from error
        # A throw on the screen outlasts a rename, a join or an edit.
        if (self.state.turn, len(self.state.turns), self.state.outcome) != (before.turn, len(before.turns), None):
            self.entry, self.total = Entry(), None

    def press(self, key: str) -> None:
        """`key` is a character, or Textual's name for a key such as `enter`."""
        asked, self._asked, self.notice = self._asked, None, Notice()
        try:
            if key in ("u", "r"):
                self._undo_or_redo(key)
            elif self.state.outcome:
                raise Refused("The game is over. a plays again, and u undoes the last move.")
            elif key in ("enter", "b", "f"):
                self._decide(key, asked)
            elif key == "p":
                self.make(Piggyback())
            elif key == "t":
                self.total = ""
            elif self.total is not None:
                self._type_total(key)
            else:
                self._edit_dice(key)
        except StoreFault as fault:
            self._asked, self.notice = asked, Notice(f"Not saved. {fault} Press the same key to try again.", "refusal")
        except Refused as refusal:
            self.notice = Notice(str(refusal), "refusal")

    def _undo_or_redo(self, key: str) -> None:
        if key == "u" and (self.shown or self.total is not None):
            self.entry, self.total = Entry(), None
            return
        before = self.state
        self._change(Game.undo if key == "u" else Game.redo)
        if key == "r":
            self.notice = after_move(self.game.moves[-1], before, self.state)
        else:
            undone = after_move(self.game.log[self.game.made], self.state, before)
            self.notice = Notice(f"Undone: {undone.text}" if undone.text else "Undone.")

    def _decide(self, key: str, asked: Move | None) -> None:
        move = self.move_for(key)
        after = self.game.after(move)
        if len(after.turns) > len(self.state.turns) and after.turns[-1].end == "short" and move != asked:
            self._asked = move
            least, points = self.state.least_to_bank(self.state.turn.player), after.turns[-1].points
            self.notice = Notice(
                f"{points:,} is short of the {least:,} needed. Press b again to stop with 0.", "question"
            )
        else:
            self.make(move)

    def _type_total(self, key: str) -> None:
        assert self.total is not None
        if key == "escape" or (key == "backspace" and not self.total):
            self.total = None
        elif key == "backspace":
            self.total = self.total[:-1]
        elif key.isdecimal():
            # One digit too many is kept, so that the total is refused and never silently cut short.
            self.total = (self.total + key)[: TOTAL_DIGITS + 1]

    def _edit_dice(self, key: str) -> None:
        entry = self.entry
        if key.isdecimal():
            self._type_die(int(key))
        elif key == "escape":
            self.entry = Entry(source="typed" if entry.source == "typed" else "corrected")
        elif not entry.faces:
            return
        elif key in ("left", "right"):
            entry.move_cursor(1 if key == "right" else -1)
        elif key in ("tab", "shift+tab"):
            entry.next_proposal(1 if key == "tab" else -1)
        elif key == "space" and self.shown:
            entry.toggle()
        elif key in ("backspace", "x", "delete"):
            entry.remove(-1 if key == "backspace" else entry.cursor)
            self.propose()
        elif key in ("up", "down"):
            entry.turn_over(1 if key == "up" else -1)
            self.propose()
        elif key == "g" and (second := entry.faces[entry.cursor].second):
            entry.change(second)
            self.propose()

    def _type_die(self, value: int) -> None:
        if not 1 <= value <= 6:
            raise Refused("Dice show 1 to 6. For a whole turn's points, press t first.")
        if len(self.entry.faces) >= self.state.turn.in_hand:
            self.entry.mark_value(value)
        else:
            self.entry.faces.append(Face(value))
            self.propose()
