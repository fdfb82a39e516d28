"""For a program in a new network namespace. The kernel counts each attempt to reach an address without a route."""

import contextlib
import fcntl
import socket
import struct
from pathlib import Path

SIOCSIFFLAGS = 0x8914
IFF_UP = 1


def unrouted_attempts():
    names, values = (line.split() for line in Path("/proc/net/snmp").read_text().splitlines()[:2])
    count = int(values[names.index("OutNoRoutes")])
    if (ipv6 := Path("/proc/net/snmp6")).exists():
        count += int(dict(line.split() for line in ipv6.read_text().splitlines())["Ip6OutNoRoutes"])
    return count


@contextlib.contextmanager
def alone():
    """Brings loopback up, and fails if the block, or any process that it starts, tries to reach beyond it."""
    # In a new namespace, even its own loopback has no route yet. That proves the isolation, and that attempts count.
    for count, kind in enumerate((socket.SOCK_DGRAM, socket.SOCK_STREAM)):
        assert unrouted_attempts() == count, "this is not a new network namespace"
        with socket.socket(type=kind) as own:
            assert own.connect_ex(("127.0.0.1", 9)) != 0, "this is not a new network namespace"
    before = unrouted_attempts()
    assert before == 2, "the kernel does not count attempts"
    with socket.socket() as control:
        fcntl.ioctl(control, SIOCSIFFLAGS, struct.pack("16sH22x", b"lo", IFF_UP))
    yield
    assert unrouted_attempts() == before, f"{unrouted_attempts() - before} attempts to reach beyond loopback"
