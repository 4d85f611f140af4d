import struct
import sys
import zlib

import cv2
import pytest
from PIL import Image

from scorekeeper.store.games import Store
from tests.helpers import SAMPLES, played, run, run_json, samples
from tests.terminal import Terminal

PICTURE, DEMO = SAMPLES / samples()[0]["file"], SAMPLES / "demo.mp4"


def test_score():
    assert run_json("score", "1 1 5", "2,3,4", "222222", "--rules", "New-Rules") == [
        {"keep": [1, 1, 5], "points": 250, "wins": False},
        {"keep": [], "points": 0, "wins": False},
        {"keep": [2] * 6, "points": 0, "wins": True},
    ]


def test_advise():
    (answer,) = run_json("advise", "1345", "--scores", "8500,9800", "--turn", "1,400")
    assert answer["moves"][0] == {"keep": [5], "points": 50, "action": "bank", "win": pytest.approx(0.488, abs=1e-3)}
    assert run_json("advise", 2, 3, 4)[0]["moves"] == []
    assert "estimates" in run("advise", "115", "--scores", "0,0,0").stdout


def test_progress_bars_show_on_a_terminal():
    for arguments, label in (
        (["advise", "115", "--rules", "kingdom-come"], b"Solving"),
        (["read", *[PICTURE] * 5], b"Reading"),
    ):
        with Terminal(*arguments) as terminal:
            assert terminal.finish() == 0 and label in terminal.output


def test_read_goes_on_past_a_bad_file(tmp_path):
    (tmp_path / "empty.jpg").touch()
    done = run("read", PICTURE, tmp_path / "empty.jpg", PICTURE, "--annotate", tmp_path / "out", "--dice", 6)
    assert done.returncode == 1 and len(done.stderr.splitlines()) == 1
    assert done.stdout.count(" ".join(map(str, samples()[0]["values"]))) == 2
    assert len(list((tmp_path / "out").iterdir())) == 2


def test_read_fields():
    (reading,) = run_json("read", PICTURE)
    assert (reading["file"], reading["sure"]) == (str(PICTURE), True)
    assert set(reading["dice"][0]) == {"value", "x", "y", "size", "confidence", "sure"}


def test_watch_reports_each_throw_with_all_dice_in_view():
    throws = ["".join(sorted(str(die["value"]) for die in report["dice"])) for report in run_json("watch", DEMO)]
    assert throws == ["111346", "111235", "223456", "233456"]


def test_a_cut_off_video_or_a_still_picture_is_refused(tmp_path):
    video = cv2.VideoWriter(str(path := tmp_path / "a.avi"), cv2.VideoWriter.fourcc(*"MJPG"), 10, (640, 480))
    for _ in range(40):
        video.write(cv2.imread(str(PICTURE)))
    video.release()
    assert len(run_json("watch", path)) == 1
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 3])
    assert "cut off" in run("watch", path).stderr
    assert "single picture" in run("watch", PICTURE).stderr


def test_doctor():
    findings = {finding["check"]: finding for finding in run_json("doctor", DEMO)}
    assert (findings["Size"]["found"], findings["Rate"]["found"]) == ("640×360", "15 frames a second")
    assert findings["Size"]["advice"] and findings["Back end"]["found"] == "FFMPEG"


def test_printed_rules_are_accepted(tmp_path):
    (tmp_path / "ours.toml").write_text(run("rules", "box").stdout, "utf-8")
    assert run_json("score", "111", "--rules", tmp_path / "ours.toml")[0]["points"] == 300


def test_history_stats_and_scorecard(home, tmp_path):
    assert run_json("history") == [] and run_json("scorecard")[0]["games"] == []
    Store(home).add(played(10_000, 700))
    assert run_json("history")[0]["games"][0]["winners"] == ["Ann"]
    assert run_json("stats")[0]["players"][0]["won"] == 1
    assert "Ann (1)" in run("history").stdout and "Best turn" in run("stats", 1).stdout
    page = tmp_path / "card.html"
    assert run("scorecard", "--output", page).returncode == 0
    assert "already exists" in run("scorecard", 1, "--format", "csv", "--output", page).stderr
    assert page.read_text("utf-8").lstrip().startswith("<!doctype html>")


@pytest.mark.parametrize(
    "arguments",
    [
        *("score 7", "score 1111111", "score", "score 1 --rules nope", "score 1 --rules . ", "frobnicate"),
        *("advise 1 --scores 1,000,500", "advise 1 --scores 10000,0", "advise 1 --turn 75", "advise 1 --scores x"),
        *("play A a", "play A --target 10", "play A --target 1000000", "play A --camera nope.mp4", "play A"),
        *(
            "read nope.jpg",
            "read .",
            "read README.md",
            "read x --dice 0",
            "watch README.md",
            "watch ftp://x",
            "calibrate",
        ),
        *(
            "scorecard",
            "scorecard 9",
            "scorecard 99999999999999999999",
            "scorecard --format pdf",
            "score 1 --rules " + "x" * 300,
        ),
    ],
    ids=lambda arguments: arguments[:40],
)
def test_bad_input_gets_one_clear_line(arguments, home):
    done = run(*arguments.split(), input="", cwd=SAMPLES.parent)
    assert done.returncode != 0 and done.stdout == ""
    assert done.stderr.startswith("scorekeeper: ") and len(done.stderr.splitlines()) == 1
    assert not Store(home).latest(1)


@pytest.mark.skipif(sys.platform != "linux", reason="caps memory with Linux's rlimits")
def test_size_limits_under_a_cap_on_memory_and_time(tmp_path):
    import resource

    def capped():
        resource.setrlimit(resource.RLIMIT_DATA, (1200 << 20,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (20, 20))

    Image.open(PICTURE).resize((8000, 6000)).save(tmp_path / "48.jpg")
    assert " ".join(map(str, samples()[0]["values"])) in run("read", tmp_path / "48.jpg", preexec_fn=capped).stdout
    Image.new("RGB", (1, 1)).save(bomb := tmp_path / "bomb.png")
    header = b"IHDR" + struct.pack(">IIBBBBB", 12_000, 12_000, 8, 2, 0, 0, 0)
    bomb.write_bytes(bomb.read_bytes()[:12] + header + struct.pack(">I", zlib.crc32(header)) + bomb.read_bytes()[33:])
    assert "120 megapixels" in run("read", bomb, preexec_fn=capped).stderr
    assert "too large" in run("score", "1", "--rules", "/dev/zero", preexec_fn=capped).stderr
