"""The scorepad."""

import re
import string
from typing import ClassVar

from textual import events
from textual._ansi_sequences import ANSI_SEQUENCES_KEYS
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal

from scorekeeper.camera.sources import remembered
from scorekeeper.game.log import Game
from scorekeeper.session.follower import Follower
from scorekeeper.session.notices import Notice
from scorekeeper.session.prompts import Prompt, prompts
from scorekeeper.tui.widgets.bars import Banner, KeyBar, TitleBar
from scorekeeper.tui.widgets.standings import Standings
from scorekeeper.tui.widgets.story import Story
from scorekeeper.tui.widgets.tabletop import Tabletop
from scorekeeper.tui.widgets.viewfinder import Viewfinder

from .base import Page

PAD_KEYS = (*string.digits, *"abfgprtux", "enter", "tab", "shift+tab", "space", "escape", "backspace", "delete")
PAD_KEYS += ("left", "right", "up", "down")
MENU = {
    "s": "Scorecard and corrections",
    "w": "Who is playing: join, leave, rename, skip, end the game",
    "i": "The rules of this game",
    "c": "Camera on or off",
    "o": "Choose a camera",
    "l": "Calibrate the camera",
    "k": "Coach: best move, or just most points",
    "d": "Dark or light",
    "n": "New game; this one is kept",
    "h": "History and statistics",
    "?": "Help",
    "q": "Quit; everything is saved",
}


KEYS = (*PAD_KEYS, *MENU, "m", "v")
AFTER_ESCAPE = "123456bftuq"
# Esc and a key in one burst reach us as Alt and that key. Textual would read these ones as a Mac's Option keys.
for _key in AFTER_ESCAPE:
    ANSI_SEQUENCES_KEYS.pop(f"\x1b{_key}", None)  # type: ignore[attr-defined]


class PlayScreen(Page[None]):
    HORIZONTAL_BREAKPOINTS = [(0, "narrow"), (120, "wide")]  # noqa: RUF012
    VERTICAL_BREAKPOINTS = [(0, "short"), (36, "tall")]  # noqa: RUF012
    # The app takes priority bindings one at a time as keys arrive, so a burst applies in order.
    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(key, f"press({key!r})", priority=True) for key in KEYS),
        *(Binding(key.upper(), f"press({key!r})", priority=True) for key in KEYS if key in string.ascii_lowercase),
        *(Binding(f"alt+{key}", f"after_escape({key!r})", priority=True) for key in AFTER_ESCAPE),
        # In a longer burst Textual reports Esc as a caret.
        Binding("circumflex_accent", "press('escape')", priority=True),
    ]

    def __init__(self, follower: Follower) -> None:
        super().__init__()
        self.follower, self.pad = follower, follower.pad

    def compose(self) -> ComposeResult:
        yield TitleBar(self.pad)
        yield Standings(self.pad)
        yield Banner(self.pad)
        yield Tabletop(self.follower)
        with Horizontal(id="below"):
            yield Story(self.follower)
            yield Viewfinder(self.keeper.camera)
        yield KeyBar(lambda: prompts(self.follower), self._other_keys)

    def on_mount(self) -> None:
        self.call_after_refresh(self.keeper.begin_background_work)

    def on_screen_resume(self) -> None:
        self.redraw()

    def redraw(self) -> None:
        self.set_class(self.keeper.camera.feed is not None, "watching")
        super().redraw()

    def _other_keys(self) -> list[Prompt]:
        camera = (
            [("v", "read again"), ("c", "camera off")]
            if self.keeper.camera.feed
            else [("w", "players"), ("c", "camera")]
        )
        others = [("s", "scorecard"), *camera, ("i", "rules"), ("m", "menu"), ("?", "help"), ("q", "quit")]
        return [Prompt(*pair) for pair in others]

    def clicked(self, key: str) -> None:
        if key.startswith("die "):
            self.pad.entry.cursor = min(int(key[4:]), max(0, len(self.pad.entry.faces) - 1))
            key = "space"
        if self.is_active:
            self.action_press(key)

    def action_press(self, key: str) -> None:
        with self.keeper.refusals_shown():
            if key == "a" and self.pad.state.outcome:
                self._play_again()
            elif key in PAD_KEYS:
                self.follower.press(key)
            elif not self._switch(key):
                self._open(key)
        self.redraw()

    def on_paste(self, paste: events.Paste) -> None:
        """Only digits: pasted prose must not bank or quit."""
        if re.fullmatch(r"[0-9,\s]{1,30}", paste.text):
            for digit in re.findall("[0-9]", paste.text):
                self.action_press(digit)

    def action_after_escape(self, key: str) -> None:
        self.action_press("escape")
        self.action_press(key)

    def _chosen(self, key: str | None) -> None:
        self.call_later(self.action_press, key or "")

    def _play_again(self) -> None:
        """The next seat starts."""
        state = self.pad.state
        self.keeper.start(Game(state.rules, [state.players[seat].name for seat in state.seats[1:] + state.seats[:1]]))

    def _switch(self, key: str) -> bool:
        app, pad, camera = self.keeper, self.pad, self.keeper.camera
        match key:
            case "q":
                app.exit()
            case "c" if camera.feed:
                app.use_camera(None)
            case "c" if camera.source or app.store.settings().camera:
                app.use_camera(camera.source or remembered(app.store.settings().camera))
            case "v" if camera.feed and camera.feed.is_alive():
                camera.feed.read_again()
                pad.notice = Notice("Reading the table as soon as it is still.")
            case "v":
                pad.notice = Notice("No camera is running. c switches it on or off.", "refusal")
            case "k":
                pad.coached = not pad.coached
                pad.notice = Notice(
                    "The coach proposes the best move." if pad.coached else "The most points are proposed."
                )
                pad.propose()
                app.store.remember(coach=pad.coached)
            case "d":
                app.theme = "textual-light" if app.current_theme.dark else "textual-dark"
                app.store.remember(dark=app.current_theme.dark)
            case _:
                return False
        return True

    def _open(self, key: str) -> None:
        """Each screen loads when it is first asked for, which keeps start-up short."""
        app = self.keeper
        match key:
            case "n":
                app.offer_new_game()
            case "s":
                from .review import ReviewScreen

                app.push_screen(ReviewScreen(app.store.session(self.pad.record.session), self.pad.record.id))
            case "h":
                from .history import HistoryScreen

                app.push_screen(HistoryScreen())
            case "w":
                from .players import PlayersScreen

                app.push_screen(PlayersScreen(self.pad))
            case "l" if app.camera.feed:
                from .calibrate import CalibrateScreen

                app.push_screen(CalibrateScreen())
            case "c" | "o" | "l":
                from .cameras import CamerasScreen

                app.push_screen(CamerasScreen())
            case "i" | "?" | "m":
                from . import reference

                if key == "m":
                    app.push_screen(reference.Menu(MENU), self._chosen)
                else:
                    app.push_screen(reference.rules_card(self.pad.game.rules) if key == "i" else reference.help_card())
