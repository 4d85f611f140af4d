from types import SimpleNamespace

import cv2_enumerate_cameras
import pytest
from msgspec.structs import replace

from scorekeeper.camera.calibration import calibrated
from scorekeeper.camera.frames import Frame
from scorekeeper.camera.profile import Profile, default_profile, load_profile, profile_path, save_profile
from scorekeeper.camera.sources import Source, device_index, find_source, remembered, without_secrets
from scorekeeper.camera.watcher import Watcher
from scorekeeper.errors import Refused
from scorekeeper.vision.reading import Die, Reading
from tests.helpers import ROOT, live_pictures

CAMERA = Source("device", "Webcam #046d:0825:0")
SIX = tuple(Die(value, 100 + 60 * value, 200, 40) for value in range(1, 7))


def plug_in(monkeypatch, *names):
    cameras = [SimpleNamespace(index=at, name=name, vid=len(name), pid=None) for at, name in enumerate(names)]
    monkeypatch.setattr(cv2_enumerate_cameras, "enumerate_cameras", lambda _: cameras)


def test_a_camera_is_chosen_by_name_and_found_again_by_identity(monkeypatch):
    plug_in(monkeypatch, "Laptop Camera", "USB Camera")
    source = remembered(find_source("usb").identity)
    assert find_source("1") == source and source.label == "USB Camera"
    with pytest.raises(Refused, match="Several"):
        find_source("camera")
    plug_in(monkeypatch, "USB Camera", "Laptop Camera")
    assert device_index(source) == 0
    plug_in(monkeypatch, "Laptop Camera")
    assert device_index(source) is None


@pytest.mark.parametrize(
    "url",
    [
        "http://me:secret@phone/video",
        "rtsp://me:p@ss/secret@phone:554/a",
        "http://phone/v?user=me&pwd=secret",
        "rtsp://cam/user=me_password=secret_channel=1",
        "me:secret@phone",
    ],
)
def test_secrets_are_neither_shown_nor_remembered(url):
    source = Source("stream", url)
    assert "secret" not in f"{without_secrets(url)} {source} {source.label} {profile_path(source).name}"
    assert not source.can_be_remembered


def test_a_still_table_is_hardly_read():
    pictures, reads = live_pictures()[0], []
    watcher = Watcher(lambda picture: reads.append(1) or Reading(), default_profile())
    for number in range(300):
        watcher.watch(Frame(number / 30, pictures[number // 2 % 2]))
    assert len(reads) <= 6


def test_calibration_learns_size_look_alikes_and_the_logo():
    sticker, logo = Die(3, 50, 50, 40), Die(2, 460, 200, 40, sure=False, logo=0.99)
    save_profile(CAMERA, calibrated(default_profile(), (800, 400), [sticker], [*SIX[:5], logo], range(1, 7)))
    profile = load_profile(CAMERA)
    reading = profile.applied(Reading((sticker, *SIX[:5], logo)), 800, 400).counted(6)
    assert (profile.die_size, reading.values, reading.sure) == (0.05, (1, 2, 3, 4, 5, 6), True)
    assert load_profile(Source("device", "other")) == default_profile()


def test_a_stale_profile_hides_nothing():
    stale = replace(default_profile(), zone=(0, 0, 0.3, 0.3), die_size=0.2, look_alikes=((0.2, 0.5),))
    reading = stale.applied(Reading(SIX), 800, 400).counted(6)
    assert (reading.values, reading.sure) == ((1, 2, 3, 4, 5, 6), True)


def written(content):
    profile_path(CAMERA).parent.mkdir(exist_ok=True)
    profile_path(CAMERA).write_bytes(content)
    return load_profile(CAMERA)


def test_profiles_as_editors_save_them():
    assert written(b'\xef\xbb\xbf Logo-Face = "6" \r\n') == replace(default_profile(), logo_face=6)


@pytest.mark.parametrize("content", [b"logo_fase = 6", b"logo_face = 7", b"zone = [1, 0, 0, 1]"])
def test_a_bad_profile_names_its_key(content):
    with pytest.raises(Refused, match=content.split()[0].decode()):
        written(content)


def test_format_1_opens_whole():
    stored = (ROOT / "tests/fixtures/format-1/profile.toml").read_bytes()
    assert written(stored) == Profile(0.2, 0.05, (0.1, 0.2, 0.8, 0.9), ((0.5, 0.25),), 6)
