import csv
import json
import os
import re
import shutil
import subprocess
from random import Random

import pytest

from benchmarks.players import careless, simulate
from scorekeeper.game.moves import Bank, Edit, Farkle, Rename, Roll, Total
from scorekeeper.review.exports import export
from scorekeeper.store.games import Store
from tests.helpers import played

NAMES = ["<script>x()</script>", '=HYPERLINK("a";1)', "[b]Cy[/]"]


@pytest.fixture
def exported(table):
    store = Store(None)
    moves = 450, Roll((1,) * 3), Roll((5,) * 3), Farkle(), Bank((1,) * 3, (1, 1, 1, 2, 3, 4), "seen"), 10_000, 0, 0
    store.add(played(*moves, Edit(4, (Total(800),)), names=NAMES))
    store.add(played(600))
    return lambda kind: export(store.session(), kind, lambda _: table)


def test_text_marks_what_happened(exported):
    text = exported("text")
    for shown in ("short (450)", "★ ✗ (1,500)", "○ +1,000", "○✎⚑ +800", "Not finished", *NAMES):
        assert shown in text


def test_csv_has_a_row_a_turn_with_plain_numbers_and_no_formulas(exported):
    rows = list(csv.DictReader(exported("csv").splitlines()))
    assert [row["scored"] for row in rows] == ["0", "0", "1000", "10000", "800", "0", "600"]
    assert (rows[1]["player"], rows[1]["lost"]) == ("'" + NAMES[1], "1500")


def test_json_has_every_move(exported):
    first, second = json.loads(exported("json"))["games"]
    assert (first["winners"], second["winners"], len(first["moves"])) == ([NAMES[0]], [], 9)
    assert first["players"][2] == {"name": NAMES[2], "total": 1000}


def test_html_is_self_contained_and_names_stay_text(exported):
    page = exported("html")
    assert "<script" not in page and "&lt;script&gt;x()" in page
    assert not re.search(r"src=|href=|url\(|@import", page)
    assert page.count("<polyline") == 2 * 3 + 2 * 2


@pytest.mark.parametrize("width", [360, 1280])
def test_the_page_fits_in_a_browser(tmp_path, table, width):
    if not (browser := shutil.which("chromium")):
        pytest.skip("needs chromium on the PATH")
    store, rng = Store(None), Random(0)
    game = simulate(rng, [careless(rng)] * 4)
    game.push(Rename(0, NAMES[0]))
    store.add(game)
    (tmp_path / "card.html").write_text(export(store.session(), "html", lambda _: table), "utf-8")
    probe = """const d = this.contentDocument, chart = d.querySelector('svg[role=img]').getBoundingClientRect();
        document.title = [d.documentElement.scrollWidth, chart.width | 0, d.body.innerText.includes('x()')].join(' ')"""
    (tmp_path / "frame.html").write_text(f'<iframe src="card.html" width="{width}" onload="{probe}"></iframe>')
    flags = "headless disable-gpu disable-quic no-first-run disable-background-networking disable-component-update"
    flags += " disable-sync allow-file-access-from-files dump-dom"
    flags += " no-sandbox" * (hasattr(os, "geteuid") and os.geteuid() == 0)
    command = [browser, *(f"--{flag}" for flag in flags.split()), f"--user-data-dir={tmp_path / 'profile'}"]
    page = subprocess.run([*command, (tmp_path / "frame.html").as_uri()], capture_output=True, text=True, timeout=90)
    page_width, chart_width, name_shown = re.search("<title>(.*)</title>", page.stdout)[1].split()
    assert int(page_width) <= width and int(chart_width) > 280 and name_shown == "true"
