"""A primary, its replicas and the Sentinels that watch them."""

from contextlib import ExitStack, suppress
from urllib.parse import quote

import redis

from tests.needs import need_redis
from tests.operations.certificates import self_signed
from tests.processes import Process, RedisServer, free_port, wait_for

NAME = "hockey"
PASSWORD, SENTINEL_PASSWORD = "hunter/2", "watch+word"


class Watched(ExitStack):
    """With `tls`, the servers find each other, and are named by the Sentinels, on TLS ports."""

    def __init__(self, folder, *, replicas, sentinels, tls=False, down_after_ms=30_000):
        super().__init__()
        self._folder, self._down_after_ms = folder, down_after_ms
        self._certificate = self_signed(folder) if tls else None
        self.servers, self.sentinels = {}, {}  # by the port at which the Sentinels know them
        try:
            first = self._start_server()
            for _ in range(replicas):
                self._start_server("--replicaof", "127.0.0.1", first)
            wait_for(lambda: self.replicas_online() == replicas, "the replicas")
            for _ in range(sentinels):
                self._start_sentinel(first, quorum=sentinels // 2 + 1)
            wait_for(lambda: all(map(self._knows_all, self.sentinels)), "the Sentinels")
        except BaseException:
            self.close()
            raise

    @property
    def url(self):
        places = ",".join(f"127.0.0.1:{port}" for port in self.sentinels)
        scheme = "rediss" if self._certificate else "redis"
        url = f"{scheme}+sentinel://:{quote(PASSWORD, '')}@{places}/{NAME}"
        url += f"?sentinel_password={SENTINEL_PASSWORD}"
        return url + (f"&ssl_ca_certs={self._certificate[0]}" if self._certificate else "")

    def client(self, port):
        password = SENTINEL_PASSWORD if port in self.sentinels else PASSWORD
        tls = {"ssl": True, "ssl_ca_certs": self._certificate[0]} if self._certificate else {}
        return redis.Redis("127.0.0.1", port, password=password, protocol=2, **tls)

    def ask(self, *words):
        with self.client(next(iter(self.sentinels))) as sentinel:
            return sentinel.execute_command("SENTINEL", *words, NAME)

    def primary(self):
        if not self.sentinels:
            return next(iter(self.servers))
        return int(self.ask("GET-MASTER-ADDR-BY-NAME")[1])

    def replicas(self):
        return sorted(self.servers.keys() - {self.primary()})

    def replicas_online(self):
        with self.client(self.primary()) as primary:
            return primary.pipeline(False).publish("", "").wait(len(self.servers), 50).execute()[1]

    def fail_over(self):
        """A planned failover. Returns the old primary's port once there is a new one."""
        old = self.primary()
        self.ask("FAILOVER")
        wait_for(lambda: self.primary() != old, "a new primary")
        return old

    def cut_off(self, port):
        """Break a replica's link to its primary until `reconnect`."""
        with self.client(port) as replica:
            replica.config_set("masterauth", "wrong")
            replica.client_kill_filter(_type="master")

    def reconnect(self, port):
        with self.client(port) as replica:
            replica.config_set("masterauth", PASSWORD)

    def _tls(self, port):
        certificate, key = self._certificate
        files = ("--tls-cert-file", certificate, "--tls-ca-cert-file", certificate)
        modes = ("--tls-replication", "yes", "--tls-auth-clients", "no")
        return "--tls-port", port, *files, "--tls-key-file", key, *modes

    def _start_server(self, *settings):
        settings += ("--requirepass", PASSWORD, "--masterauth", PASSWORD)
        settings += ("--repl-diskless-sync-delay", 0)
        port = free_port() if self._certificate else None
        server = RedisServer(self._folder, *settings, *(self._tls(port) if port else ()))
        self.servers[port or server.port] = self.enter_context(server)
        return port or server.port

    def _start_sentinel(self, primary, quorum):
        port = free_port()
        settings = self._folder / f"sentinel-{port}.conf"
        settings.write_text(
            f"bind 127.0.0.1\ndir {self._folder}\nrequirepass {SENTINEL_PASSWORD}\n"
            f"sentinel monitor {NAME} 127.0.0.1 {primary} {quorum}\n"
            f"sentinel auth-pass {NAME} {PASSWORD}\n"
            f"sentinel down-after-milliseconds {NAME} {self._down_after_ms}\n"
            f"sentinel failover-timeout {NAME} 5000\n"
        )
        where = ("--port", 0, *self._tls(port)) if self._certificate else ("--port", port)
        command = [need_redis(), settings, "--sentinel", *where]
        self.sentinels[port] = self.enter_context(Process(self._folder, command))

    def _knows_all(self, port):
        with suppress(redis.ConnectionError), self.client(port) as sentinel:
            replicas = [each for each in sentinel.sentinel_slaves(NAME) if each["runid"]]
            others = sentinel.sentinel_sentinels(NAME)
            return (len(replicas), len(others)) == (len(self.servers) - 1, len(self.sentinels) - 1)
