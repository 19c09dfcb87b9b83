"""Machines on a network of their own. Nothing here can reach the real one, or change it.

`run_apart` runs a module in new user and network namespaces, where it is the server's machine, at
`SERVER`. Each `Machine` that it makes is a further network namespace, at the end of a cable.
"""

import os
import subprocess
import sys
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from tests.needs import missing, need_program
from tests.processes import Process

SERVER = "10.77.0.1"

_APART = ("unshare", "--map-root-user", "--net")
_MARK = "TESTS_ARE_APART"
_numbers = count(1)


def run_apart(module, *arguments, **options):
    need_program("ip"), need_program("unshare"), need_program("nsenter")
    if subprocess.run([*_APART, "true"], capture_output=True).returncode:
        missing("this user may not make network namespaces")
    command = [*_APART, sys.executable, "-m", module, *map(str, arguments)]
    env = os.environ | {_MARK: "1"}
    return subprocess.run(command, cwd=Path(__file__).parents[1], env=env, text=True, **options)


def is_apart():
    """Whether this is in the namespaces that `run_apart` made."""
    return _MARK in os.environ


def ip(*words, within=()):
    subprocess.run([*within, need_program("ip"), *map(str, words)], check=True)


def switch_on():
    """Give this machine its address, and have it route between the others."""
    assert is_apart()
    ip("link", "set", "lo", "up")
    ip("address", "add", f"{SERVER}/32", "dev", "lo")
    Path("/proc/sys/net/ipv4/ip_forward").write_text("1")  # each network namespace has its own


@contextmanager
def drop(pairs):
    """Within the block, no packet passes between the two machines of any of these pairs."""
    ways = [(a.address, b.address) for pair in pairs for a, b in (pair, pair[::-1])]

    def apply(verb):
        rules = "".join(f"rule {verb} from {a} to {b} blackhole\n" for a, b in ways)
        subprocess.run([need_program("ip"), "-batch", "-"], input=rules, text=True, check=True)

    apply("add")
    try:
        yield
    finally:
        apply("delete")


class Machine(Process):
    """Put `within` before a command to run it there."""

    def __init__(self, folder, name):
        number = next(_numbers)
        self._cable, near, self.address = f"cable{number}", *(f"10.77.{number}.{n}" for n in (1, 2))
        wait = f"import socket, time; socket.sethostname({name!r}); print('up'); time.sleep(9999)"
        command = ["unshare", "--net", "--uts", sys.executable, "-Iuc", wait]
        super().__init__(folder, command)
        self.wait_for_output("up")
        self.within = ("nsenter", f"--target={self.popen.pid}", "--net", "--uts")
        ip("link", "add", self._cable, "type", "veth", "peer", "plug", "netns", self.popen.pid)
        ip("address", "add", f"{near}/24", "dev", self._cable)
        self.plug_in()
        for words in (
            "link set lo up",
            f"address add {self.address}/24 dev plug",
            "link set plug up",
            f"route add default via {near}",
        ):
            ip(*words.split(), within=self.within)

    def cut_off(self):
        """Its connections are not closed. They just hear nothing."""
        ip("link", "set", self._cable, "down")

    def plug_in(self):
        ip("link", "set", self._cable, "up")
