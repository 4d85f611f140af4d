"""Calibration: aim, show the empty table, throw six dice, and choose a zone."""

from typing import ClassVar

from msgspec.structs import replace
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Label

from scorekeeper.camera import calibration
from scorekeeper.camera.profile import default_profile, load_profile, save_profile
from scorekeeper.errors import Refused
from scorekeeper.game.rules import DICE
from scorekeeper.session.entry import Entry, Face
from scorekeeper.session.prompts import Prompt
from scorekeeper.tui.widgets.bars import KeyBar
from scorekeeper.tui.widgets.canvas import Canvas, Line, centred
from scorekeeper.tui.widgets.dice import dice_row
from scorekeeper.tui.widgets.viewfinder import WHOLE, Viewfinder
from scorekeeper.vision.reading import Die

from .base import Page, words

STEPS = (
    ("Aim the camera at where you throw, and take the dice away.", [("enter", "the table is clear")]),
    ("Throw six dice. If one face is a logo, turn one die to show it.", [("enter", "they have stopped")]),
    ("Correct any die that is wrong. Give a logo its number.", [("enter", "these are right"), ("←→↑↓", "correct")]),
    (
        "If other dice lie in view, limit the throwing zone.",
        [("enter", "save"), ("z", "zone on or off"), ("←→↑↓", "move"), ("+", "larger"), ("-", "smaller")],
    ),
)
_NUDGES = {"left": (-1, 0, -1, 0), "right": (1, 0, 1, 0), "up": (0, -1, 0, -1), "down": (0, 1, 0, 1)}
_NUDGES |= {"+": (-1, -1, 1, 1), "-": (1, 1, -1, -1)}


class ThrownDice(Canvas):
    def __init__(self) -> None:
        super().__init__()
        self.entry = Entry()

    def draw(self, width: int, height: int) -> list[Line]:
        return [centred(line, width) for line in dice_row(self.entry.faces, self.entry.cursor, DICE, width, height)]


class CalibrateScreen(Page[None]):
    BORROWS_CAMERA = True
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(key, f"press({key!r})", priority=True) for key in ("enter", "backspace", "z", *_NUDGES)
    ]

    def __init__(self) -> None:
        super().__init__()
        self._step = 0
        self._empty_table: tuple[Die, ...] = ()
        self._dice: list[Die] = []
        self._thrown, self._view = ThrownDice(), Viewfinder(self.keeper.camera)

    def compose(self) -> ComposeResult:
        yield Label("", classes="heading")
        yield self._view
        yield self._thrown
        yield words("", "problem")
        back = [("backspace", "back"), ("escape", "cancel")]
        yield KeyBar(lambda: [Prompt(*pair) for pair in STEPS[self._step][1] + back[self._step == 0 :]])

    def on_mount(self) -> None:
        self.action_press("")

    def clicked(self, key: str) -> None:
        if key.startswith("die "):
            self._thrown.entry.cursor = int(key[4:])
        self.action_back() if key == "escape" else self.action_press(key)

    def action_press(self, key: str) -> None:
        problem = ""
        try:
            self._press(key)
        except Refused as refusal:
            problem = str(refusal)
        if self.is_mounted or not key:
            self._thrown.display = self._step == 2
            self.query_one(Label).update(f"Calibrate, {self._step + 1} of {len(STEPS)}: {STEPS[self._step][0]}")
            self.complain(problem)
            self.redraw()

    def _press(self, key: str) -> None:
        entry, zone = self._thrown.entry, self._view.zone
        if key == "backspace":
            self._step = max(0, self._step - 1)
        elif key == "enter":
            self._advance()
        elif self._step == 2 and key in ("left", "right"):
            entry.move_cursor(_NUDGES[key][0])
        elif self._step == 2 and key in ("up", "down"):
            entry.turn_over(-_NUDGES[key][1])
        elif self._step == 3 and key == "z":
            self._view.zone = calibration.zone_around(self._frame_size, self._dice) if zone == WHOLE else WHOLE
        elif self._step == 3 and key in _NUDGES:
            left, top, right, bottom = (
                min(1, max(0, round(z + 0.03 * n, 4))) for z, n in zip(zone, _NUDGES[key], strict=True)
            )
            if min(right - left, bottom - top) > 0.1:
                self._view.zone = left, top, right, bottom

    def _advance(self) -> None:
        camera = self.keeper.camera
        if not (camera.preview and camera.source):
            raise Refused("There is no picture yet.")
        if self._step < 2 and camera.status.condition == "rolling":
            raise Refused("Something is still moving.")
        if self._step == 0:
            self._empty_table, self._frame_size = camera.preview.reading.dice, camera.preview.frame_size
        elif self._step == 1:
            self._dice = camera.preview.reading.apart_from(self._empty_table)
            if len(self._dice) != DICE:
                raise Refused(f"I see {len(self._dice)} new dice, not {DICE}. Throw again, or move the camera closer.")
            self._thrown.entry = Entry([Face(die.value, doubtful=not die.sure) for die in self._dice])
            self._thrown.entry.point_at_doubt()
        else:
            try:
                profile = load_profile(camera.source)
            except Refused:
                profile = default_profile()
            values = self._thrown.entry.values
            profile = calibration.calibrated(profile, self._frame_size, self._empty_table, self._dice, values)
            if self._step == 3:
                save_profile(camera.source, replace(profile, zone=self._view.zone))
                self.keeper.use_camera(camera.source)
                self.notify(f"Calibration is saved for {camera.source.label}.", markup=False)
                self.close(None)
                return
        self._step += 1
