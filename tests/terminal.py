"""The real command in a real terminal."""

import os
import signal
import time

import pexpect
import pyte
import pytest

from tests.helpers import COMMAND


class Terminal:
    def __init__(self, *arguments, size=(80, 24), command=COMMAND, **options):
        if os.name != "posix":
            pytest.skip("needs a Unix pty")
        self.screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self.screen)
        self.output = b""
        environment = os.environ | {"TERM": "xterm-256color", "LANG": "C.UTF-8"}
        program, *rest = [*command, *map(str, arguments)]
        self.child = pexpect.spawn(program, rest, env=environment, dimensions=size[::-1], **options)
        self.child.delaybeforesend = None

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()

    @property
    def text(self):
        return "\n".join(self.screen.display)

    def read(self, timeout):
        try:
            chunk = self.child.read_nonblocking(1 << 16, timeout)
        except pexpect.TIMEOUT:
            return
        self.output += chunk
        self._stream.feed(chunk)

    def expect(self, *texts, timeout=40):
        deadline = time.monotonic() + timeout
        while not all(text in self.text for text in texts):
            assert time.monotonic() < deadline, f"{texts} never appeared in:\n{self.text}"
            self.read(0.05)

    def send(self, keys):
        self.child.send(keys)

    def finish(self):
        self.output += self.child.read()
        return self.child.wait()

    def kill(self):
        if self.child.isalive():
            self.child.kill(signal.SIGKILL)
        self.child.ptyproc.delayafterclose = 0
        self.child.wait()
        self.child.close()
