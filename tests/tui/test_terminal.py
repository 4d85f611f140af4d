import json
import sys
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from benchmarks.kills import killed_once
from scorekeeper.store.games import Store
from tests.helpers import SAMPLES, live_pictures, played, run, run_json, totals
from tests.mjpeg import serving
from tests.terminal import Terminal

WATCHED = """
import json, sys
def note(event, details):
    writes = event == "open" and isinstance(details[0], str) and details[2] & 3
    if writes or event.startswith(("socket.connect", "socket.send", "socket.get", "os.mkdir", "sqlite3.connect")):
        print(json.dumps([event, str(details[0])]), file=log, flush=True)
log = open(sys.argv.pop(1), "a")
sys.dont_write_bytecode = True
sys.addaudithook(note)
from scorekeeper.cli import main
main()
"""


def test_a_game_typed_in_bursts_survives_a_kill_in_the_final_round():
    with Terminal("play", "Ann", "Bob", "Cy") as terminal:
        terminal.expect("Ann's turn")
        terminal.send(
            "111234b" + "15\r2346\r" + "t9,000\r" + "123456\r555\r1b" + "t600\ru" + "222333b" + "t1000\r" + "111\r"
        )
        terminal.expect("Final round", "10,000 to beat", "Ann needs 5,950 more")
    with Terminal() as terminal:
        terminal.expect("Final round", "Ann needs 5,950 more")
        terminal.send("5b" + "t7550\r")
        terminal.expect("Bob wins with 10,050")
        terminal.send("q")
        assert terminal.finish() == 0
    (game,) = run_json("scorecard")[0]["games"]
    assert ([player["total"] for player in game["players"]], game["winners"]) == ([4150, 10_050, 10_000], ["Bob"])


def test_escape_and_arrows_in_a_burst_apply_in_order():
    with Terminal("play", "Ann", "Bob") as terminal:
        terminal.expect("Ann's turn")
        terminal.send("666\x1b" + "112346\x1b[C\x1b[C\x1b[B" + "bq")
        assert terminal.finish() == 0
    assert run_json("scorecard")[0]["games"][0]["players"][0]["total"] == 1000


def test_a_pasted_throw_is_typed_and_pasted_words_are_not():
    with Terminal("play", "Ann", "Bob") as terminal:
        terminal.expect("Ann's turn")
        terminal.send("\x1b[200~fq 66\x1b[201~" + "\x1b[200~1, 1, 1, 2, 3, 4\x1b[201~")
        terminal.expect("1 1 1 2 3 4 →", "Ann's turn")


def test_resizing_loses_nothing():
    with Terminal("play", "Ann", "Bob") as terminal:
        terminal.expect("Ann's turn")
        terminal.send("111234")
        for size in ((5, 20), (60, 200), (24, 80)):
            terminal.child.setwinsize(*size)
            terminal.read(0.2)
        terminal.send("b")
        terminal.expect("Ann banks 1,000")


@pytest.mark.parametrize("seed", range(4))
def test_every_move_shown_survives_a_kill(home, seed):
    shown, stored = killed_once(Random(seed), home)
    assert stored >= shown


def test_real_footage_is_read_and_banked(shared):
    with Terminal("play", "Ann", "Bob", "--camera", shared / "videos/test6big.mp4") as terminal:
        terminal.expect("1 1 1 3 4 6", "The video has ended")
        terminal.send("b")
        terminal.expect("Ann banks 1,000")


def test_the_demo_follows_a_turn_and_saves_nothing(home):
    before = set(home.rglob("*"))
    with Terminal("demo") as terminal:
        terminal.expect("1 1 1 3 4 6")
        terminal.expect("2 3 5 →", "bank 1,050")
        terminal.send("bq")
        assert terminal.finish() == 0
    assert set(home.rglob("*")) == before


def test_a_stream_plays_and_its_password_goes_nowhere(home):
    pictures, values = live_pictures()
    with serving(pictures) as port:
        terminal = Terminal("play", "Ann", "--camera", f"http://me:hunter2@127.0.0.1:{port}/video?token=sesame")
        terminal.expect(" ".join(map(str, values)) + " →")
    with terminal:
        terminal.expect("Camera lost", "No picture from", " ".join(map(str, values)))
        terminal.send("q")
        assert terminal.finish() == 0
    written = terminal.output + b"".join(path.read_bytes() for path in home.rglob("*") if path.is_file())
    assert b"hunter2" not in written and b"sesame" not in written and b"[tcp" not in written


def test_the_scorepad_works_without_opencv():
    command = [sys.executable, "-c", "import sys; sys.modules['cv2'] = None; from scorekeeper.cli import main; main()"]
    with Terminal("play", "Ann", "Bob", "--camera", SAMPLES / "demo.mp4", command=command) as terminal:
        terminal.expect("Camera unavailable")
        terminal.send("111234b")
        terminal.expect("Ann banks 1,000")


def test_playing_and_reading_stay_on_the_machine_and_in_the_data_folder(home, tmp_path, monkeypatch):
    outside = tmp_path / "outside"
    outside.mkdir()
    for variable in ("HOME", "TMPDIR", "XDG_CACHE_HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"):
        monkeypatch.setenv(variable, str(outside))
    monkeypatch.delenv("ORT_DISABLE_TELEMETRY")
    command = [sys.executable, "-c", WATCHED, str(tmp_path / "events")]
    with Terminal("read", SAMPLES / "render-low.jpg", command=command, cwd=outside) as terminal:
        assert terminal.finish() == 0
    with Terminal("play", "Ann", "--camera", SAMPLES / "demo.mp4", command=command, cwd=outside) as terminal:
        terminal.expect("1 1 1 3 4 6")
        # Native libraries do not raise audit events, but their sockets would be in the kernel's tables.
        assert not internet_sockets(terminal.child.pid)
        terminal.send("bq")
        assert terminal.finish() == 0
    events = [json.loads(line) for line in (tmp_path / "events").read_text().splitlines()]
    strays = [e for e in events if not e[1].startswith((str(home), "/dev/null", "<sqlite3"))]
    assert events and not strays and not list(outside.iterdir())


def internet_sockets(pid):
    held = {str(link.readlink()) for link in Path(f"/proc/{pid}/fd").glob("*") if link.is_symlink()}
    rows = [
        row
        for name in ("tcp*", "udp*")
        for path in Path(f"/proc/{pid}/net").glob(name)
        for row in path.read_text().splitlines()[1:]
    ]
    return held & {f"socket:[{row.split()[9]}]" for row in rows}


@pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit")
def test_on_a_disk_that_is_full_from_the_start_the_game_opens_and_a_move_can_be_tried_again(home):
    import resource

    with closing(Store(home)) as store:
        store.add(played(500))

    def fill_the_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (0, resource.RLIM_INFINITY))

    assert "+500" in run("scorecard", preexec_fn=fill_the_disk).stdout
    with Terminal(preexec_fn=fill_the_disk) as terminal:
        terminal.expect("Bob's turn")
        terminal.send("t600\r")
        terminal.expect("Not saved.", "try again")
        resource.prlimit(terminal.child.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
        terminal.send("\r")
        terminal.expect("Bob banks 600")
    assert totals(Store(home).unfinished().game) == [500, 600]
