"""The app: which game is in play, which camera is on, and which screen is up."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import ClassVar

from textual.app import App
from textual.binding import Binding, BindingType
from textual.message import Message

from scorekeeper.camera.feed import Reread
from scorekeeper.camera.reports import Preview, Status
from scorekeeper.camera.sources import Source
from scorekeeper.errors import Refused
from scorekeeper.files import home
from scorekeeper.game.log import Game
from scorekeeper.game.moves import Move
from scorekeeper.game.rules import Rules
from scorekeeper.session.adviser import Adviser
from scorekeeper.session.follower import Follower
from scorekeeper.session.scorepad import Scorepad
from scorekeeper.store.games import Store
from scorekeeper.store.records import Record

from .camera_link import CameraLink, CameraReported
from .screens.base import Page
from .screens.play import PlayScreen


@dataclass(frozen=True)
class Launch:
    record: Record | None = None
    """The game to play; with none, a new one is offered."""
    source: Source | None = None
    rules: Rules | None = None
    """For the new game offered."""
    calibrating: bool = False


class Scorekeeper(App[None]):
    TITLE = "Farkle"
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "quit", show=False)]

    class Solved(Message):
        pass

    def __init__(self, store: Store, launch: Launch) -> None:
        super().__init__()
        self.store, self._launch = store, launch
        self.camera = CameraLink(self.post_message)
        self.follower: Follower | None = None
        self._advisers: dict[Rules, Adviser] = {}
        self.theme = "textual-dark" if store.settings().dark else "textual-light"
        self.animation_level = "none"

    def on_mount(self) -> None:
        launch = self._launch
        if launch.calibrating:
            from .screens.calibrate import CalibrateScreen

            self.push_screen(CalibrateScreen(), lambda _: self.exit())
            self.use_camera(launch.source)
        elif launch.record:
            self.play(launch.record)
        else:
            self.offer_new_game(launch.rules)
        self.tell_of_damage()

    def on_unmount(self) -> None:
        self.camera.switch_off()
        for adviser in self._advisers.values():
            adviser.stop()

    @contextmanager
    def refusals_shown(self) -> Iterator[None]:
        try:
            yield
        except Refused as refusal:
            self.notify(str(refusal), severity="error", markup=False)
        self.tell_of_damage()

    def tell_of_damage(self) -> None:
        if self.store.warning:
            self.notify(self.store.warning, severity="warning", timeout=30, markup=False)
            self.store.warning = ""

    def adviser_for(self, rules: Rules) -> Adviser:
        if rules not in self._advisers:
            self._advisers[rules] = Adviser(rules, home() / "cache" if self.store.folder else None)
        return self._advisers[rules]

    def solve(self, rules: Rules) -> None:
        self.adviser_for(rules).start(lambda: self.post_message(self.Solved()))

    def on_scorekeeper_solved(self) -> None:
        if isinstance(self.screen, Page):
            self.screen.solved()

    def offer_new_game(self, rules: Rules | None = None) -> None:
        from .screens.new_game import NewGameScreen

        self.push_screen(NewGameScreen(rules))

    def start(self, game: Game) -> None:
        self.play(self.store.add(game))

    def play(self, record: Record | None) -> None:
        """Put this game in play, or none."""
        while len(self.screen_stack) > 1:
            self.pop_screen()
        if record is None:
            self.follower = None
            self.offer_new_game()
            return
        self.follower = Follower(Scorepad(self.store, record, self.adviser_for(record.game.rules)))
        self.want_only(record.game.rules)
        self.push_screen(PlayScreen(self.follower))

    def want_only(self, rules: Rules) -> None:
        """Stop solving any table but this one and the game's own."""
        for other in self._advisers.keys() - {rules, self.follower.pad.game.rules if self.follower else rules}:
            self._advisers.pop(other).stop()

    def begin_background_work(self) -> None:
        """Called once the scorepad is up, so that its first picture waits for neither NumPy nor OpenCV."""
        if self.follower:
            self.solve(self.follower.pad.game.rules)
        if self._launch.source and not self.camera.source:
            self.use_camera(self._launch.source)

    def make(self, record: Record, move: Move) -> Record:
        """A move from another screen, in the game in play or in any other."""
        if self.follower and self.follower.pad.record.id == record.id:
            self.follower.pad.make(move)
            return self.follower.pad.record
        game = record.game.copy()
        game.push(move)
        return self.store.save(record, game)

    def use_camera(self, source: Source | None) -> None:
        if self.follower:
            self.follower.new_camera()
        # Forgetting a choice is no reason to refuse it.
        with suppress(Refused):
            if source is None:
                self.store.remember(camera_on=False)
            elif source.can_be_remembered:
                self.store.remember(camera=source.identity, camera_on=True)
        self.camera.switch_on(source) if source else self.camera.switch_off()
        if isinstance(self.screen, Page):
            self.screen.redraw()

    def on_camera_reported(self, message: CameraReported) -> None:
        report = message.report
        if message.feed is not self.camera.feed or not self.screen_stack:
            return
        page = self.screen if isinstance(self.screen, Page) else None
        if isinstance(report, Status):
            self.camera.status = report
        elif isinstance(report, Preview):
            self.camera.preview = report
        elif self.follower and not (page and page.BORROWS_CAMERA):
            self.follower.read_again(report.rest) if isinstance(report, Reread) else self.follower.see(report)
        if page:
            page.redraw()
