"""Choosing a camera."""

import re

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.widgets import Input, Label, OptionList, Static

from scorekeeper.camera.sources import Device, Source, find_source, list_devices, without_secrets
from scorekeeper.errors import Refused
from scorekeeper.game.notation import printable

from .base import Dialog, keys, words


def safe_to_show(typed: str) -> str:
    """Until an `@` or a path shows otherwise, what follows a second colon may be a password."""
    return without_secrets(re.sub(r"^(\w+://[^:/@]*:)(?![0-9]+/)[^@]+$", r"\1•••", typed))


class CamerasScreen(Dialog[None]):
    AUTO_FOCUS = "Input"

    def __init__(self) -> None:
        super().__init__()
        self._devices: list[Device] = []

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog"):
            yield Label("Choose a camera", classes="heading")
            yield OptionList()
            yield words("Looking for cameras…", "found")
            yield Input(placeholder="or a phone's stream address, or a video file", password=True, max_length=2000)
            yield words("", "address")
            yield words("", "problem")
            yield keys(("enter", "use it"), ("tab", "list or address"), ("escape", "back"))

    def on_mount(self) -> None:
        self.query_one(OptionList).display = False
        self.call_after_refresh(self._list)

    def _list(self) -> None:
        try:
            self._devices = list_devices()
        except Refused as refusal:
            self.complain(refusal)
        options = self.query_one(OptionList).set_options([Text(printable(device.name)) for device in self._devices])
        self.query_one(".found", Static).update(
            "No picture is stored or sent." if self._devices else "No cameras found."
        )
        if self._devices:
            options.display, options.highlighted = True, 0
            options.focus()

    def on_input_changed(self, changed: Input.Changed) -> None:
        self.query_one(".address", Static).update(printable(safe_to_show(changed.value))[:200])

    def _use(self, source: Source) -> None:
        self.keeper.use_camera(source)
        self.close(None)

    def on_option_list_option_selected(self, selected: OptionList.OptionSelected) -> None:
        self._use(Source("device", self._devices[selected.option_index].identity))

    def on_input_submitted(self, submitted: Input.Submitted) -> None:
        try:
            self._use(find_source(submitted.value))
        except Refused as refusal:
            self.complain(refusal)
