import asyncio
from contextlib import asynccontextmanager
from random import Random

import pytest
from rich.cells import cell_len
from textual.widgets import Input

from scorekeeper.camera.profile import load_profile
from scorekeeper.camera.sources import Source
from scorekeeper.game.house_rules import OPTIONS
from scorekeeper.game.rules import PRESETS
from scorekeeper.store.games import Store
from scorekeeper.store.rule_files import find_rules
from scorekeeper.tui.app import Launch, Scorekeeper
from scorekeeper.tui.screens.cameras import safe_to_show
from scorekeeper.tui.widgets.canvas import Canvas, width_of
from tests.helpers import key_names, live_pictures, played, totals
from tests.mjpeg import serving


class Driver:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def text(self):
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    @property
    def game(self):
        return self.app.follower.pad.game

    async def type(self, text):
        await self.pilot.press(*key_names(text))
        await self.pilot.pause()

    async def expect(self, text):
        for _ in range(600):
            if text in self.text:
                return
            await asyncio.sleep(0.05)
        pytest.fail(f"{text!r} never appeared in:\n{self.text}")

    async def click(self, text):
        await self.expect(text)
        y, line = [(y, line) for y, line in enumerate(self.text.splitlines()) if text in line][-1]
        await self.pilot.click(offset=(cell_len(line[: line.index(text)]), y))
        await self.pilot.pause()


@pytest.fixture
def opened(home):
    @asynccontextmanager
    async def open_app(game=None, size=(80, 24), **launch):
        store = Store(home)
        async with Scorekeeper(store, Launch(game and store.add(game), **launch)).run_test(size=size) as pilot:
            await pilot.pause()
            yield Driver(pilot)

    return open_app


async def test_a_new_game_catches_duplicates_and_rolls_for_who_starts(opened):
    async with opened() as app:
        await app.type("Ann, Bob, ann<enter>")
        await app.expect("already a player called Ann")
        await app.type("<backspace><backspace><backspace>Cy")
        await app.click("Roll for who starts")
        await app.type("255")
        await app.expect("Bob and Cy are level")
        await app.type("16")
        await app.expect("Cy's turn")
        assert app.game.names == ("Cy", "Ann", "Bob")


async def test_recent_names_are_offered_and_the_old_game_is_kept(opened):
    async with opened(played(600, names=["Ann", "Bob", "Cy"])) as app:
        await app.type("n")
        await app.click("+ Bob")
        await app.click("Start")
        await app.expect("Ann's turn")
        assert [record.game.names for record in app.app.store.session()] == [("Ann", "Bob", "Cy"), ("Ann", "Cy")]


async def test_house_rules_are_edited_and_saved_by_name(opened):
    async with opened() as app:
        await app.type("Ann")
        await app.click("House rules")
        await app.expect("starting from standard")
        assert len(app.app.screen.query("Input, Select")) == len(OPTIONS) + 1
        app.app.screen.query_one("#three_pairs", Input).value = "725"
        await app.type("<enter>")
        await app.expect("three_pairs cannot be")
        app.app.screen.query_one("#three_pairs", Input).value = "750"
        await app.type("<enter>")
        await app.click("Start")
        await app.expect("house to 10,000")
        assert app.game.rules == find_rules("house") and app.game.rules.three_pairs == 750


async def test_the_rules_show_before_the_first_roll_and_on_one_key(opened):
    async with opened(played()) as app:
        await app.expect("Three pairs")
        await app.type("111234b")
        assert "Three pairs" not in app.text and totals(app.game) == [1000, 0]
        await app.type("i")
        await app.expect("Three pairs")


@pytest.mark.parametrize("keys", ["", "111234"])
async def test_help_and_quit_work_with_and_without_a_throw(opened, keys):
    async with opened(played()) as app:
        await app.type(keys + "?")
        await app.expect("Step through the legal keeps")
        await app.type("<escape>q")
        assert app.app.return_code == 0


async def test_a_turn_by_mouse_alone(opened):
    async with opened(played(500, 500)) as app:
        for face in ("1 2 3 4 5 6 type", "5 6 type", "6 type", "2 3 4 5 6 type", "3 4 5 6 type", "3 4 5 6 type"):
            await app.click(face)
        await app.click("keep 1  ")
        assert app.app.follower.pad.entry.marked == ()
        await app.click("▲")
        await app.click("bank 50")
        assert totals(app.game) == [550, 500]


async def test_a_rematch_is_one_key(opened):
    async with opened(played(10_000, 0)) as app:
        await app.expect("Ann wins with 10,000")
        await app.type("a")
        await app.expect("Bob's turn")


async def test_players_join_are_renamed_move_skip_and_leave(opened):
    async with opened(played(600)) as app:
        await app.type("wjCy<enter>")
        await app.type("rRob<enter>")
        await app.type("-s")
        await app.expect("Rob is skipped")
        await app.type("wl<escape>")
        state = app.game.state
        assert [state.players[seat].name for seat in state.seats] == ["Rob", "Cy"]
        await app.type("we")
        await app.expect("Ended early")


async def test_an_edit_shows_what_it_will_change_first(opened):
    async with opened(played(10_000, 900)) as app:
        await app.type("s")
        await app.expect("+900")
        await app.type("<left><enter>")
        await app.type("1,000<enter>")
        await app.expect("The game goes on")
        assert totals(app.game) == [10_000, 900]
        await app.type("y")
        await app.expect("○✎ +1,000")
        await app.type("<escape>u")
        assert app.game.state.winners == ["Ann"]


async def test_export_asks_before_overwriting(opened, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.csv").write_text("mine")
    async with opened(played(600)) as app:
        await app.type("s")
        await app.type("x")
        await app.type("a.csv<enter>")
        await app.expect("already exists")
        assert (tmp_path / "a.csv").read_text() == "mine"
        await app.type("y")
        assert "banked" in (tmp_path / "a.csv").read_text()


async def test_history_reopens_and_deletes(opened, home):
    store = Store(home)
    store.add(played(700, names=["Di", "Ed"]))
    store.remember(new_session=True)
    async with opened(played()) as app:
        await app.type("h")
        await app.type("<down><enter>")
        await app.type("o")
        await app.expect("Ed's turn")
        await app.type("h")
        await app.type("d")
        await app.expect("Delete session 2?")
        await app.type("y")
        assert [listing.session for listing in store.listings()] == [1]


async def test_names_stay_text_on_every_screen(opened):
    names = ["Bob[/]", "[Team A]", "$x{0}"]
    async with opened(played(600, 700, 800, names=names), size=(120, 40)) as app:
        for keys in ("", "w", "<escape>s", "2", "3", "4", "5", "<escape>h", "<escape>n"):
            await app.type(keys)
            for name in names:
                await app.expect(name)


async def test_the_coach_and_the_theme_are_remembered(opened):
    async with opened(played()) as app:
        await app.type("kd")
    async with opened(played()) as app:
        await app.type("112345")
        assert (app.app.follower.pad.entry.marked, app.app.theme) == ((1, 1, 5), "textual-light")


@pytest.mark.parametrize("size", [(80, 24), (160, 48)])
@pytest.mark.parametrize(
    ("count", "preset"), [(1, "box"), (2, "new-rules"), (4, "zilch"), (8, "kingdom-come"), (12, "standard")]
)
async def test_nothing_on_the_scorepad_is_clipped(opened, size, count, preset):
    names = [f"{letter}李👩 {'long' * 5}" for letter in "ABCDEFGHIJKL"[:count]]
    async with opened(played(names=names, rules=PRESETS[preset]), size) as app:
        for keys in ("", "111555", "<enter>", "t99950<enter>"):
            await app.type(keys)
            assert all(name[0] + "李" in app.text for name in names)
            for canvas in (canvas for canvas in app.app.screen.query(Canvas) if canvas.display):
                lines = canvas.draw(*canvas.size)
                assert len(lines) <= canvas.size.height
                assert all(width_of(line) <= canvas.size.width or not line[-1].text.strip() for line in lines)


async def test_calibration_saves_a_profile_for_that_camera(opened):
    with_dice, _ = live_pictures()
    empty = [picture[:1, :1].repeat(480, 0).repeat(640, 1) for picture in with_dice]
    async with opened(calibrating=True) as app:
        with serving(empty) as port:
            source = Source("stream", f"http://127.0.0.1:{port}/")
            app.app.use_camera(source)
            await app.expect("▀")
            await app.type("<enter><enter>")
            await app.expect("I see 0 new dice")
        with serving(with_dice, port=port):
            while "3 of 4" not in app.text:
                await app.type("<enter>")
            await app.type("<enter>z-<enter>")
    profile = load_profile(source)
    assert profile.die_size == pytest.approx(46 / 640, rel=0.15) and profile.zone != (0, 0, 1, 1)


def test_a_password_is_hidden_at_every_stage_of_typing():
    url = "rtsp://me:hunter2@phone:8554/cam"
    assert not any("hu" in safe_to_show(url[:end]) for end in range(len(url) + 1))


@pytest.mark.parametrize("seed", range(4))
async def test_random_keys_clicks_and_resizes(opened, tmp_path, monkeypatch, seed):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(Scorekeeper, "exit", lambda *_: None)
    # A number typed into the camera dialog must not open the developer's webcam.
    monkeypatch.setattr(Scorekeeper, "use_camera", lambda *_: None)
    rng = Random(seed)
    keys = [
        *"1234561515 0abfgprtuxswicolkdnhm?jey+-",
        *["enter", "escape"] * 6,
        "tab",
        "backspace",
        "left",
        "up",
        "down",
    ]
    async with opened(played(600, 3000)) as app:
        for _ in range(150):
            width, height = app.app.size
            if (chance := rng.random()) < 0.04:
                await app.pilot.resize_terminal(rng.randint(10, 170), rng.randint(4, 50))
            elif chance < 0.15:
                await app.pilot.click(offset=(rng.randrange(width), rng.randrange(height)))
            else:
                await app.pilot.press(rng.choice(keys))
        if follower := app.app.follower:
            assert app.app.store.load(follower.pad.record.id).game.state == follower.pad.state
        assert app.app.is_running
