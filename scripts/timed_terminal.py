"""A program in a terminal of its own, for the benchmark to type at and time."""

import fcntl
import os
import pty
import re
import select
import struct
import subprocess
import termios
import time


class Terminal:
    def __init__(self, command, env=os.environ):
        self.start = time.perf_counter()
        self._ours, theirs = pty.openpty()
        fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("HHHH", 40, 140, 0, 0))
        env = env | {"TERM": "xterm-256color"}
        self._process = subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs, env=env)
        os.close(theirs)

    def wait_for(self, text):
        seen = b""
        while text.encode() not in re.sub(rb"\x1b\[[0-9;?]*[a-zA-Z]", b"", seen):
            left = self.start + 20 - time.perf_counter()
            assert left > 0 and select.select([self._ours], [], [], left)[0], f"{text!r} never appeared"
            seen += os.read(self._ours, 1 << 16)
        return time.perf_counter() - self.start

    def send(self, keys, quiet=0.25, patience=120):
        """Waits first until nothing has been drawn for `quiet` seconds, or `patience` seconds have passed."""
        end = time.perf_counter() + patience
        while select.select([self._ours], [], [], quiet)[0] and time.perf_counter() < end:
            os.read(self._ours, 1 << 16)
        self.start = time.perf_counter()
        os.write(self._ours, keys.encode())

    def close(self):
        self._process.kill()
        self._process.wait()
        os.close(self._ours)
