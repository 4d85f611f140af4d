import shutil
import sqlite3
import time
from contextlib import closing

import pytest

from scorekeeper.errors import Refused
from scorekeeper.store.games import FILE, SESSION_BREAK, Store
from tests.helpers import ROOT, follower_for, played, totals, typed


def sql(home, statement):
    with closing(sqlite3.connect(home / FILE)) as connection, connection:
        connection.execute(statement)


def test_starting_another_game_never_discards_the_unfinished_one(home):
    store = Store(home)
    left = store.add(played(600))
    store.add(played(10_000, 0))
    assert store.unfinished().id == left.id


def test_a_long_break_or_a_request_starts_a_session(home, monkeypatch):
    store = Store(home)
    sessions = [store.add(played()).session, store.add(played()).session]
    store.remember(new_session=True)
    sessions += [store.add(played()).session, store.add(played()).session]
    later = time.time() + SESSION_BREAK + 1
    monkeypatch.setattr(time, "time", lambda: later)
    assert [*sessions, store.add(played()).session] == [1, 1, 2, 2, 3]


def test_two_copies_cannot_interleave_one_game(home):
    first = follower_for(store=Store(home))
    second = follower_for(store=Store(home))
    second.pad.record = first.pad.record
    typed("t600<enter>", first)
    pad = typed("t900<enter>", second)
    assert "another window" in pad.notice.text
    assert totals(pad.game) == [600, 0]
    assert totals(typed("t900<enter>", second).game) == [600, 900]


def test_a_game_deleted_elsewhere_is_saved_again_by_the_next_move(home):
    follower = follower_for(played(500), Store(home))
    Store(home).delete_session(1)
    typed("t600<enter>", follower)
    assert totals(Store(home).unfinished().game) == [500, 600]


def test_a_data_folder_deleted_mid_game_is_made_again(home):
    follower = follower_for(played(500), Store(home))
    shutil.rmtree(home)
    typed("t600<enter>", follower)
    assert totals(Store(home).unfinished().game) == [500, 600]


@pytest.mark.parametrize(
    ("fault", "repair", "why"),
    [("query_only = ON", "query_only = OFF", "read-only"), ("max_page_count = 1", "max_page_count = 9999", "full")],
)
def test_a_move_that_cannot_be_saved_is_refused_and_can_be_tried_again(home, fault, repair, why):
    follower = follower_for(store=Store(home))
    pad, connection = follower.pad, follower.pad.store._database._connection
    connection.execute(f"PRAGMA {fault}")
    for _ in range(500):
        before = pad.game.made
        if typed("223346<enter>", follower).game.made == before:
            break
    assert why in pad.notice.text and "try again" in pad.notice.text
    assert pad.shown and Store(home).unfinished().game.made == before
    connection.execute(f"PRAGMA {repair}")
    typed("<enter>", follower)
    assert Store(home).unfinished().game.made == before + 1


def test_games_that_another_program_has_locked_are_not_read_behind_its_back(home):
    with closing(Store(home)) as store:
        store.add(played(600))
    with closing(sqlite3.connect(home / FILE, isolation_level=None)) as other:
        other.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE")
        with pytest.raises(Refused, match="locked"):
            Store(home)
    assert totals(Store(home).unfinished().game) == [600, 0]


def test_a_file_that_is_no_database_is_kept_aside(home):
    (home / FILE).write_bytes(b"not a database" * 99)
    store = Store(home)
    (aside,) = home.glob("damaged-*.sqlite")
    assert aside.read_bytes() == b"not a database" * 99
    assert aside.name in store.warning
    assert store.add(played(500)).id == 1


def test_the_other_games_are_rescued_from_a_damaged_file(home):
    with closing(Store(home)) as store:
        store.add(played(500))
        store.add(played(600))
    sql(home, "UPDATE moves SET move = '{garbled' WHERE game = 2")
    assert totals(Store(home).unfinished().game) == [500, 0]
    assert len(list(home.glob("damaged-*.sqlite"))) == 1


def test_a_newer_database_is_refused_untouched(home):
    Store(home).close()
    sql(home, "PRAGMA user_version = 2")
    before = (home / FILE).read_bytes()
    with pytest.raises(Refused, match="newer"):
        Store(home)
    assert (home / FILE).read_bytes() == before


def test_summaries_are_rebuilt_from_the_log(home):
    store = Store(home)
    store.add(played(10_000, 700))
    before = store.listings()
    sql(home, "UPDATE games SET summary = NULL")
    assert store.listings() == before


def test_format_1_opens_whole(home):
    shutil.copy(ROOT / "tests/fixtures/format-1/games.sqlite", home / FILE)
    store = Store(home)
    finished, unfinished = (record.game for record in store.session(1))
    assert [(player.name, player.total) for player in finished.state.players] == [
        *(("Ann", 5250), ("Bobby", 1200), ("李", 0), ("Di", 600))
    ]
    assert len({type(move) for move in finished.log + unfinished.log}) == 12
    assert (finished.state.winners, finished.rules.piggyback) == (["Ann"], True)
    unfinished.redo()
    assert unfinished.state.verdict == "Ended early. Ann wins with 700"
    assert (store.settings().coach, store.warning) == (False, "")
    assert [listing.summary.over for listing in store.listings()] == [True, False]
