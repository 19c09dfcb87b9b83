"""The sockets that the API listens on, and the addresses at which people can reach it."""

import errno
import socket
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from ipaddress import IPv4Address, ip_address

import ifaddr

from cardhockey.server import ServerError

_BACKLOG = 4096
_EVERYWHERE = {"0.0.0.0": "127.0.0.1", "::": "::1"}
_VIRTUAL = ("docker", "br-", "bridge", "veth", "virbr", "vmnet", "vbox", "cni", "tun", "utun", "wg")
_ADVICE = {
    errno.EADDRINUSE: "the port is in use. Stop what is using it, or choose another with {port}",
    errno.EACCES: "only an administrator may use that port. Choose one above 1023 with {port}",
    errno.EADDRNOTAVAIL: "that is not an address of this machine. Check {host}",
}


@contextmanager
def listening(
    host: str, port: int, processes: int, flag: str = ""
) -> Iterator[list[socket.socket]]:
    """On Linux a socket for each process, all at one port. Elsewhere one for them all.

    Linux spreads connections evenly over such sockets. From a shared one, most would go to the
    same process and stay there. An error names `flag`, if that is where the address came from.
    """
    with ExitStack() as stack:
        # The first is opened without SO_REUSEPORT, so that a port in use is refused.
        listeners = [first := stack.enter_context(_listen(host, port, flag))]
        while sys.platform == "linux" and len(listeners) < processes:
            first.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, 1)
            another = _listen(host, first.getsockname()[1], flag, reuse_port=True)
            listeners.append(stack.enter_context(another))
        yield listeners


def _listen(host: str, port: int, flag: str, *, reuse_port: bool = False) -> socket.socket:
    host = host.strip().strip("[]")
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        family, _, _, _, address = min(found, key=lambda each: each[0] != socket.AF_INET)
        both = host == "::" and socket.has_dualstack_ipv6()
        listener = socket.create_server(
            address, family=family, backlog=_BACKLOG, reuse_port=reuse_port, dualstack_ipv6=both
        )
        # A connection inherits this as it is made, which may be long before gunicorn sets it.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        return listener
    except (socket.gaierror, UnicodeError):
        reason = "no such host is known. Check {host}"
    except OSError as error:
        reason = _ADVICE.get(error.errno or 0, error.strerror or "refused")
    reason = reason.format(host=flag or "--host", port=flag or "--port")
    raise ServerError(f"Cannot listen on {joined(host, port)}: {reason}.")


def local_url(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://{joined(_EVERYWHERE.get(host, host), port)}"


def lan_urls(listener: socket.socket) -> list[str]:
    """Where other devices can reach the listener, the likeliest first. Nothing is sent."""
    host, port = listener.getsockname()[:2]
    hosts = reachable(_interfaces()) if host in _EVERYWHERE else [ip_address(host)]
    return [f"http://{joined(str(each), port)}" for each in hosts if not each.is_loopback]


def reachable(interfaces: dict[str, IPv4Address]) -> list[IPv4Address]:
    """The addresses of real networks, or failing that of bridges and tunnels."""
    outward = {name: at for name, at in interfaces.items() if not at.is_loopback}
    real = [at for name, at in outward.items() if not name.startswith(_VIRTUAL)]
    return sorted(real or outward.values(), key=lambda at: (at.is_link_local, not at.is_private))


def _interfaces() -> dict[str, IPv4Address]:
    """Each interface's first IPv4 address."""
    return {
        adapter.name: IPv4Address(address.ip)
        for adapter in ifaddr.get_adapters()
        for address in reversed(adapter.ips)
        if address.is_IPv4
    }


def joined(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
