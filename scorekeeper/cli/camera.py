"""Commands that look at pictures and cameras."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from scorekeeper.errors import Refused
from scorekeeper.game.notation import printable
from scorekeeper.vision.reading import Reading

from .common import (
    Json,
    complain,
    named_or_last_camera,
    open_store,
    print_either,
    progress_bar,
    silence_native_libraries,
)

if TYPE_CHECKING:
    from scorekeeper.vision.inputs import Picture

SOURCE_HELP = "A camera's index or name, a video file, or a stream URL."


def _fields(reading: Reading) -> dict[str, object]:
    dice = [
        {"value": die.value, "x": round(die.x, 1), "y": round(die.y, 1), "size": round(die.size, 1)}
        | {"confidence": round(die.confidence, 4), "sure": die.sure}
        for die in reading.dice
    ]
    return {"dice": dice, "sure": reading.sure}


def _words(reading: Reading) -> str:
    dice = " ".join(f"{die.value}{'' if die.sure else '?'}" for die in sorted(reading.dice, key=lambda die: die.value))
    return f"{dice or 'no dice'}{'' if reading.sure else '  (not sure)'}"


def _save_annotated(folder: Path, original: Path, picture: "Picture", reading: Reading) -> None:
    from itertools import count

    import cv2

    from scorekeeper.files import write_whole
    from scorekeeper.vision.annotate import annotate

    names = (f"{original.stem}{f'-{copy}' if copy > 1 else ''}.jpg" for copy in count(1))
    free = next(folder / name for name in names if not (folder / name).exists())
    write_whole(free, cv2.imencode(".jpg", annotate(picture, reading))[1].tobytes())


def read(
    images: Annotated[list[str], typer.Argument(metavar="IMAGE...")],
    dice: Annotated[int | None, typer.Option(min=1, max=100, metavar="N", help="How many dice there are.")] = None,
    annotate: Annotated[Path | None, typer.Option(metavar="DIR", help="Save pictures with the dice marked.")] = None,
    json: Json = False,
) -> None:
    """Read the dice in each picture."""
    silence_native_libraries()
    from scorekeeper.vision.pictures import load_picture
    from scorekeeper.vision.reader import Reader

    reader, failed = Reader(), False
    with progress_bar("Reading", len(images) > 3) as report:
        for done, name in enumerate(images, 1):
            try:
                picture = load_picture(Path(name))
                reading = reader.read(picture).counted(dice) if dice else reader.read(picture)
                print_either(json, {"file": name} | _fields(reading), f"{printable(name)}: {_words(reading)}")
                if annotate:
                    _save_annotated(annotate, Path(name), picture, reading)
            except Refused as refusal:
                complain(str(refusal))
                failed = True
            report(done / len(images))
    raise typer.Exit(failed)


def watch(source: Annotated[str, typer.Argument(metavar="SOURCE", help=SOURCE_HELP)], json: Json = False) -> None:
    """Report each throw as it comes to rest."""
    silence_native_libraries()
    from scorekeeper.camera.frames import frames
    from scorekeeper.camera.profile import load_profile
    from scorekeeper.camera.sources import find_source
    from scorekeeper.camera.watcher import Watcher
    from scorekeeper.vision.reader import Reader

    found, began = find_source(source), None
    watcher = Watcher(Reader().read, load_profile(found))
    for frame in frames(found):
        began = frame.time if began is None else began
        if (rest := watcher.watch(frame)) and rest.is_throw:
            when, reading = rest.time - began, rest.reading
            print_either(json, {"time": round(when, 3)} | _fields(reading), f"{when:6.2f} s  {_words(reading)}")
    if found.kind != "file":
        raise Refused(f"The picture from {found.label} has stopped.")


def cameras(json: Json = False) -> None:
    """List the cameras."""
    silence_native_libraries()
    from scorekeeper.camera.sources import list_devices

    devices = list_devices()
    for device in devices:
        print_either(json, asdict(device), f"{device.index}  {printable(device.name)}")
    if not devices and not json:
        print("No cameras found. A phone works too: run a camera app on it, and pass its address to --camera.")


def doctor(
    source: Annotated[str, typer.Argument(metavar="[SOURCE]", help=SOURCE_HELP)] = "",
    camera: Annotated[str, typer.Option(hidden=True)] = "",
    json: Json = False,
) -> None:
    """Check the models and a camera, by default the one last chosen."""
    silence_native_libraries()
    from scorekeeper.camera.doctor import Finding, examine
    from scorekeeper.camera.frames import backend_name, frames
    from scorekeeper.files import home
    from scorekeeper.vision.reader import Reader

    def tell(*findings: Finding) -> None:
        for finding in findings:
            line = f"{'!' if finding.advice else '✓'} {finding.check}: {finding.found}. {finding.advice}"
            print_either(json, asdict(finding), printable(line))

    reader = Reader()
    with open_store() as store:
        found = named_or_last_camera(store, source or camera)
    tell(Finding("Data folder", str(home())), Finding("Models", "loaded"))
    if found is None:
        tell(Finding("Camera", "none chosen", "Name one from `scorekeeper cameras`, as in `scorekeeper doctor 0`."))
    else:
        tell(Finding("Camera", found.label), Finding("Back end", backend_name(found)))
        tell(*examine(frames(found), reader))
