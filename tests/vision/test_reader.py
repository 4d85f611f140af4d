import json

import cv2
import numpy as np
import pytest
from PIL import Image

from scorekeeper.errors import Refused
from scorekeeper.vision.pictures import load_picture
from scorekeeper.vision.reading import Die, Reading
from tests.helpers import ROOT, SAMPLES, samples

SAMPLE = samples()[1]


@pytest.mark.parametrize("sample", samples(), ids=lambda sample: sample["file"])
def test_renders_are_read_in_place(reader, sample):
    reading = reader.read(load_picture(SAMPLES / sample["file"]))
    assert list(reading.values) == sample["values"]
    for wanted in sample["dice"]:
        left, top, right, bottom = wanted["box"]
        true = Die(wanted["value"], (left + right) / 2, (top + bottom) / 2, right - left)
        die = min(reading.dice, key=true.edges_from)
        assert die.value == true.value and die.edges_from(true) < 0.2 and die.size == pytest.approx(true.size, rel=0.3)


@pytest.mark.parametrize(
    "change",
    [
        lambda picture: np.rot90(picture).copy(),
        lambda picture: np.rot90(picture, 2).copy(),
        lambda picture: picture // 3,
        lambda picture: cv2.resize(picture, None, fx=6, fy=6),
        lambda picture: cv2.copyMakeBorder(picture, *[900] * 4, cv2.BORDER_CONSTANT, value=cv2.mean(picture)),
    ],
    ids=["sideways", "upside down", "dim", "huge", "far"],
)
def test_any_way_up_and_any_size(reader, change):
    assert list(reader.read(change(load_picture(SAMPLES / SAMPLE["file"]))).values) == SAMPLE["values"]


def test_one_die_filling_the_picture(reader):
    left, top, right, bottom = SAMPLE["dice"][0]["box"]
    close = load_picture(SAMPLES / SAMPLE["file"])[top - 25 : bottom + 35, left - 25 : right + 25]
    reading = reader.read(cv2.resize(close, None, fx=8, fy=8))
    assert min(reading.dice, key=lambda die: abs(die.x - 400) + abs(die.y - 400)).value == SAMPLE["dice"][0]["value"]


@pytest.mark.parametrize("shape", [(1, 1), (1, 30_000), (9000, 3), (720, 1280)])
def test_a_blank_picture_has_no_dice(reader, shape):
    assert reader.read(np.full((*shape, 3), 128, np.uint8)) == Reading()


def test_a_count_chooses_among_doubtful_finds_but_never_invents_or_hides():
    firm = tuple(Die(1, x, 0, 30) for x in (0, 50, 100))
    weak, faint = Die(2, 150, 0, 30, sure=False, presence=0.6), Die(3, 200, 0, 30, sure=False, presence=0.3)
    reading = Reading((*firm, weak), (faint,))
    assert [reading.counted(n).values for n in (3, 5)] == [(1, 1, 1), (1, 1, 1, 2, 3)]
    assert reading.counted(2).values == reading.counted(6).values == (1, 1, 1, 2)
    assert not any(reading.counted(n).sure for n in range(2, 7))
    assert Reading(firm, (faint,)).counted(3).sure and not Reading(firm, (faint,)).sure


def test_logo_faces_are_not_sure(shared, reader):
    sure = []
    for row in map(json.loads, (shared / "photos/logo/fudw/labels.jsonl").read_text().splitlines()):
        dice = reader.read(load_picture(shared / "photos/logo/fudw" / row["file"])).dice
        for left, top, right, bottom in (die["box"] for die in row["dice"] if die.get("logo")):
            sure.append(any(die.sure and left < die.x < right and top < die.y < bottom for die in dice))
    assert np.mean(sure) <= 0.1


def turned(image, path):
    exif = Image.Exif()
    exif[0x0112] = 6
    image.rotate(90, expand=True).save(path, exif=exif.tobytes())


SAVERS = {
    **dict.fromkeys(["a.png", "a.webp", "a.bmp", "a.heic", "-é 李 [x] %d.JPG"], lambda image, path: image.save(path)),
    "turned.jpg": turned,
    "turned.heic": turned,
    "grey.png": lambda image, path: image.convert("L").save(path),
    "alpha.png": lambda image, path: image.convert("RGBA").save(path),
    "palette.png": lambda image, path: image.quantize().save(path),
    "print.jpg": lambda image, path: image.convert("CMYK").save(path),
    "deep-grey.png": lambda image, path: Image.fromarray(np.asarray(image.convert("L")) * np.uint16(257)).save(path),
    "deep.png": lambda image, path: cv2.imwrite(str(path), np.asarray(image)[..., ::-1] * np.uint16(257)),
    "no-suffix": lambda image, path: image.save(path, "JPEG"),
}


@pytest.mark.parametrize("name", SAVERS)
def test_files_as_people_save_them(tmp_path, name):
    original = Image.open(SAMPLES / SAMPLE["file"])
    SAVERS[name](original, tmp_path / name)
    grey = cv2.cvtColor(load_picture(tmp_path / name), cv2.COLOR_BGR2GRAY)
    assert np.abs(grey - np.asarray(original.convert("L"), float)).mean() < 4


@pytest.mark.parametrize("suffix", ["jpg", "png", "webp", "bmp", "heic"])
def test_a_cut_off_file_is_refused(tmp_path, suffix):
    Image.open(SAMPLES / SAMPLE["file"]).save(path := tmp_path / f"a.{suffix}")
    whole = path.read_bytes()
    for length in (0, 20, len(whole) // 2):
        path.write_bytes(whole[:length])
        with pytest.raises(Refused):
            load_picture(path)


def test_the_models_are_small():
    assert sum(path.stat().st_size for path in (ROOT / "models").glob("*.onnx")) < 5_000_000
