"""Real processes for tests. Each is a context manager, and writes its output to a file.

with serve(tmp_path) as service:
    service.http.get("/readyz")

with RedisServer(tmp_path) as store, api(tmp_path, store.url) as front, worker(tmp_path, store.url):
    ...
"""

import os
import re
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import httpx
import redis

from cardhockey.server.local_store import answers
from cardhockey.server.private_redis import flags_of
from cardhockey.server.supervisor import python_module
from cardhockey.store.connection import connect
from cardhockey.store.requirements import KVROCKS_SETTINGS
from tests.needs import need_program, need_redis

CARDHOCKEY = (sys.executable, "-P", "-m", "cardhockey")
PATIENCE = 120  # seconds: a busy machine is slow, and a passing test waits only as long as it must
METRICS_TOKEN = "for-the-scraper"
WITH_METRICS = {"CARDHOCKEY_METRICS_TOKEN": METRICS_TOKEN}
SCRAPER = {"Authorization": f"Bearer {METRICS_TOKEN}"}


def wait_for(condition, what="the condition", seconds=PATIENCE):
    """The first true value that `condition` returns."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"waited {seconds} s in vain for {what}"
        time.sleep(0.02)
    return value


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def environment(env=None, *, embedded=False):
    """Our environment less its Card Hockey settings. `embedded` hides an installed Redis."""
    kept = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith("CARDHOCKEY_") and name != "REDIS_URL"
    }
    kept["CARDHOCKEY_WARM_UP"] = "off"  # it would be most of the time that a start takes
    kept["CARDHOCKEY_UPLOADS"] = "off"  # or each start might begin to build the sandbox
    kept["CARDHOCKEY_LADDER_BASELINE_PAIRS"] = "1"  # or each close would play thousands of matches
    return kept | ({"PATH": str(Path(__file__).parent)} if embedded else {}) | (env or {})


def cardhockey(*arguments, env=None, embedded=False):
    """Run the command to its end."""
    return subprocess.run(
        [*CARDHOCKEY, *map(str, arguments)],
        env=environment(env, embedded=embedded),
        capture_output=True,
        text=True,
        timeout=PATIENCE,
    )


class Listed(NamedTuple):
    pid: int
    parent: int
    command: str


def living():
    """Every process that is running, zombies aside."""
    if not Path("/proc/self/stat").exists():
        table = subprocess.check_output(["ps", "-axwwo", "state=,pid=,ppid=,command="], text=True)
        rows = (line.split(None, 3) for line in table.splitlines())
        return [Listed(int(row[1]), int(row[2]), row[3]) for row in rows if row[0][0] != "Z"]
    found = []
    for folder in Path("/proc").glob("[0-9]*"):
        with suppress(OSError, ValueError):
            state, parent = (folder / "stat").read_bytes().rpartition(b") ")[2].split()[:2]
            command = (folder / "cmdline").read_text(errors="replace").replace("\0", " ").strip()
            if state != b"Z":
                found.append(Listed(int(folder.name), int(parent), command))
    return found


def are_gone(processes):
    return not {each.pid for each in processes} & {each.pid for each in living()}


class Process:
    def __init__(self, folder, command, env=None, cwd=None):
        self.command, self.env, self.cwd = [*map(str, command)], env or environment(), cwd
        Path(folder).mkdir(parents=True, exist_ok=True)
        descriptor, name = tempfile.mkstemp(".log", "output-", folder)
        os.close(descriptor)
        self.log = Path(name)
        self.start()

    def start(self):
        with self.log.open("ab") as log:
            self.popen = subprocess.Popen(
                self.command,
                env=self.env,
                cwd=self.cwd,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                # Linux then gives it a share of the cores to itself, so that other tests cannot
                # starve its background workers, whose priority is low.
                start_new_session=True,
            )

    @property
    def output(self):
        return self.log.read_text(errors="replace")

    def wait_for(self, condition, what):
        """As `wait_for`, but it fails at once if this process ends."""

        def while_running():
            value = condition()
            assert value or self.popen.poll() is None, f"it ended before {what}:\n{self.output}"
            return value

        try:
            return wait_for(while_running, what)
        except BaseException:
            self.stop()
            raise

    def wait_for_output(self, pattern):
        return self.wait_for(lambda: re.search(pattern, self.output), f"saying {pattern!r}")

    def descendants(self, containing=""):
        """Its children and theirs, parents first, whose command line holds the text."""
        everything, family, parents = living(), [], {self.popen.pid}
        while children := [each for each in everything if each.parent in parents]:
            family += children
            parents = {each.pid for each in children}
        return [each for each in family if containing in each.command]

    def stop(self, number=signal.SIGTERM):
        """Send the signal and wait. Returns the exit status."""
        self.popen.send_signal(number)
        try:
            return self.popen.wait(PATIENCE)
        finally:
            self.popen.kill()

    def kill(self):
        return self.stop(signal.SIGKILL)

    def __enter__(self):
        return self

    def __exit__(self, kind, *_):
        self.stop()
        if kind:
            notable = re.sub(r".* info cardhockey\.api .*\n", "", self.output)
            print(f"Output of {' '.join(self.command)}:\n{notable[-8000:]}")


class Service(Process):
    """A process that answers HTTP at `url`, and is ready. `http` is a client for it."""

    def __init__(self, folder, command, env=None, cwd=None):
        super().__init__(folder, command, env, cwd)
        self.url = self.wait_for_output(r"is ready at (http://[^\s\"]+)[\s\"]")[1]
        self.http = httpx.Client(base_url=self.url, timeout=PATIENCE, trust_env=False)

    def __exit__(self, *error):
        self.http.close()
        super().__exit__(*error)


ONE_WORKER = ("--live-workers=1", "--background-workers=0")


def serve(folder, *flags, env=None, embedded=False, program=CARDHOCKEY):
    """A small `cardhockey serve` on a free port, with its data in `folder`/data.

    It has one API process and one live worker. Flags override that: a test that needs
    tournaments or analyses passes "--background-workers=1".
    """
    small = ("--api-processes=1", *ONE_WORKER)
    command = [*program, "serve", "--port=0", f"--data-dir={Path(folder) / 'data'}", *small, *flags]
    env = {"CARDHOCKEY_HOSTED_WORKERS": "0", **(env or {})}  # the first release has no such flag
    return Service(folder, command, environment(env, embedded=embedded), cwd=folder)


def api(folder, redis_url, *flags, env=None):
    small = ("--port=0", "--api-processes=1", f"--redis-url={redis_url}")
    return Service(folder, [*CARDHOCKEY, "api", *small, *flags], environment(env))


def worker(folder, redis_url, *flags, env=None):
    small = (*ONE_WORKER, "--hosted-workers=0", f"--redis-url={redis_url}")
    return Process(folder, [*CARDHOCKEY, "worker", *small, *flags], environment(env))


class RedisServer(Process):
    """A durable Redis on a free port, with its files in `folder`/redis-PORT. Skips without one.

    `settings` are further flags, such as "--requirepass", "secret". After `kill`, `start` brings
    it back with its data.
    """

    def __init__(self, folder, *settings):
        self.port = self.address = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        files = Path(folder) / f"redis-{self.port}"
        files.mkdir(parents=True, exist_ok=True)
        durable = ("--appendonly", "yes", "--appendfsync", "always", "--save", "")
        where = ("--bind", "127.0.0.1", "--port", self.port, "--dir", files)
        super().__init__(folder, [need_redis(), *where, *durable, *settings])

    def start(self, wait=True):
        super().start()
        if wait:
            self.wait_for(self._has_loaded, "Redis answering")

    def client(self):
        return connect(self.url)

    def _has_loaded(self):
        try:
            with self.client() as db:
                db.dbsize()
        except redis.AuthenticationError:
            pass
        except (redis.ConnectionError, redis.TimeoutError):
            return False
        return True


class Kvrocks(RedisServer):
    """Apache Kvrocks, set as the docs say. It can stand in for a `RedisServer`."""

    def __init__(self, folder, *settings):
        self.port = self.address = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        self.files = files = Path(folder) / f"kvrocks-{self.port}"
        files.mkdir(parents=True)
        where = ("--bind", "127.0.0.1", "--port", self.port, "--dir", files, "--log-dir", files)
        flags = (*where, "--pidfile", files / "pid", *flags_of(KVROCKS_SETTINGS), *settings)
        Process.__init__(self, folder, [need_program("kvrocks"), *flags])


class EmbeddedStore(Process):
    """The embedded store alone, in `folder`/embedded. It can stand in for a `RedisServer`."""

    def __init__(self, folder, seconds=60):
        (files := Path(folder) / "embedded").mkdir(parents=True)
        self.address = files / "redis.sock"
        self.url = f"unix://{self.address}"
        super().__init__(folder, python_module("cardhockey.server.embedded", seconds), cwd=files)

    def start(self):
        super().start()
        self.wait_for(lambda: answers(self.url), "the store answering")

    def client(self):
        return connect(self.url)

    def kill(self):
        """With any copy that is writing a snapshot, as `serve` would see to."""
        self.popen.send_signal(signal.SIGSTOP)
        for each in self.descendants():
            with suppress(ProcessLookupError):
                os.kill(each.pid, signal.SIGKILL)
        return super().kill()


@contextmanager
def frozen(pid):
    """Hold a process still, as if its machine had stopped answering."""
    os.kill(pid, signal.SIGSTOP)
    try:
        yield
    finally:
        with suppress(ProcessLookupError):
            os.kill(pid, signal.SIGCONT)
