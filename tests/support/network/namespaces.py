"""A network of a test's own: hosts on a switch, each a Linux network namespace.

The namespaces have no names and no link to the machine's network. They go with their last process,
however the test ends.
"""

import ctypes
import os
import shutil
import signal
import socket
import struct
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import pytest

from tests.support.servers.embedded import eventually

_CLONE_NEWNET = 0x40000000
_OWN = "/proc/thread-self/ns/net"
_FILTER = "table ip faults { chain arriving { type filter hook input priority 0; }; }"


def _call(function, *arguments):
    if getattr(ctypes.CDLL(None, use_errno=True), function)(*arguments):
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))


def _program(name):
    return shutil.which(name, path=f"{os.environ['PATH']}:/usr/sbin")


class Host:
    def __init__(self, address=None):
        def unshared():
            _call("unshare", _CLONE_NEWNET)
            return os.open(_OWN, os.O_RDONLY)

        with ThreadPoolExecutor(1) as thread:
            self.namespace = thread.submit(unshared).result()
        self.address = address

    @contextmanager
    def entered(self):
        """Sockets, threads and processes that this thread makes meanwhile stay on this host."""
        with open(_OWN) as before:
            _call("setns", self.namespace, _CLONE_NEWNET)
            try:
                yield
            finally:
                _call("setns", before.fileno(), _CLONE_NEWNET)

    def run(self, program, *lines):
        """Gives the lines to `ip` or `nft`."""
        command = [_program(program), {"ip": "-batch", "nft": "-f"}[program], "-"]
        with self.entered():
            done = subprocess.run(command, input="\n".join(lines), capture_output=True, text=True)
        if done.returncode:
            raise OSError(f"{program} said: {done.stderr.strip()}")
        return done.stdout

    def drop(self, packets):
        """They are dropped as they arrive, so their sender is told nothing."""
        self.run("nft", f"add rule ip faults arriving iifname eth0 {packets} drop")

    def probe(self, other, count=100):
        """Sends numbered datagrams. Gives the number and the seconds of each, as they arrived."""
        with self.entered():
            sender = socket.socket(type=socket.SOCK_DGRAM)
        with other.entered():
            receiver = socket.socket(type=socket.SOCK_DGRAM)

        def receive():
            with suppress(TimeoutError):
                for _ in range(count):
                    number, sent = struct.unpack("id", receiver.recv(64))
                    yield number, time.monotonic() - sent

        with sender, receiver, ThreadPoolExecutor(1) as thread:
            receiver.bind((other.address, 0))
            receiver.settimeout(3)
            arrivals = thread.submit(list, receive())
            for number in range(count):
                sender.sendto(struct.pack("id", number, time.monotonic()), receiver.getsockname())
                time.sleep(0.001)
            return arrivals.result()

    def segments_out_of_order(self):
        """How many TCP segments have come here ahead of their turn, by the kernel's count."""
        with self.entered():
            names, counts, *_ = Path("/proc/thread-self/net/netstat").read_text().splitlines()
        return int(dict(zip(names.split(), counts.split(), strict=True))["TCPOFOQueue"])


class Network:
    """Use it in a `with`. It skips the test, in CI too, on a machine that does not allow it."""

    def __init__(self):
        if sys.platform != "linux" or not (_program("ip") and _program("nft")):
            pytest.skip("It needs Linux, ip and nft (Debian's iproute2 and nftables).")
        self._hosts, self._switch = [], None
        try:
            self._switch = Host()
            self._switch.run("ip", "link add name switch up type bridge")
            self.host().drop("numgen random mod 100 < 1")
        except OSError as error:
            self.close()
            pytest.skip(f"This user may not make network namespaces and filter them: {error}")

    def host(self):
        number = len(self._hosts) + 1
        host = Host(f"192.0.2.{number}")
        self._hosts.append(host)
        far_end = f"peer name eth0 netns /proc/{os.getpid()}/fd/{host.namespace}"
        self._switch.run("ip", f"link add name port{number} up master switch type veth {far_end}")
        address = f"address add {host.address}/24 dev eth0"
        host.run("ip", address, "link set eth0 up", "link set lo up")
        host.run("nft", _FILTER)
        return host

    def partition(self, some, others):
        """For a `with`, in which no packet passes between the two groups of hosts."""
        pairs = [(one, other) for one in some for other in others]
        pairs += [(other, one) for one, other in pairs]
        return self._dropping([(host, f"ip saddr {sender.address}") for host, sender in pairs])

    def losing(self, percent):
        """For a `with`, in which packets are lost at random, on every link."""
        return self._dropping([(h, f"numgen random mod 100 < {percent}") for h in self._hosts])

    @contextmanager
    def delaying(self, hosts, least_ms, most_ms):
        """For a `with`, in which each packet to or from these hosts has a delay of its own."""
        if not all(map(_program, ("dpipe", "vde_plug", "wirefilter"))):
            pytest.skip("It needs wirefilter (Debian's vde2 and vde-wirefilter).")
        delay = f"{(most_ms + least_ms) / 2}+{(most_ms - least_ms) / 2}U"
        with ExitStack() as links:
            for host in hosts:
                links.enter_context(self._through_wirefilter(self._hosts.index(host) + 1, delay))
            yield

    @contextmanager
    def _through_wirefilter(self, number, delay):
        """The host's port moves to a bridge of its own, which two taps join to the switch."""
        port, bridge, inner, outer = (f"{name}{number}" for name in ("port", "br", "in", "out"))
        try:
            self._switch.run("ip", *(f"tuntap add {tap} mode tap" for tap in (inner, outer)))
        except OSError as error:
            pytest.skip(f"This user may not make tap devices: {error}")
        self._switch.run(
            "ip",
            f"link add name {bridge} up type bridge",
            f"link set {inner} up master {bridge}",
            f"link set {outer} up master switch",
        )
        wire = f"vde_plug tap://{inner} = wirefilter --nofifo -d {delay} = vde_plug tap://{outer}"
        with self._switch.entered():
            process = subprocess.Popen(["dpipe", *wire.split()], process_group=0)
        try:
            shown = [f"link show {tap}" for tap in (inner, outer)]
            eventually(lambda: self._switch.run("ip", *shown).count("state UP") == 2)
            self._switch.run("ip", f"link set {port} master {bridge}")
            yield
        finally:
            os.killpg(process.pid, signal.SIGKILL)
            process.wait()
            removed = (f"link delete {name}" for name in (inner, outer, bridge))
            self._switch.run("ip", *removed, f"link set {port} master switch")

    @contextmanager
    def _dropping(self, rules):
        try:
            for host, packets in rules:
                host.drop(packets)
            yield
        finally:
            for host in {host for host, _ in rules}:
                host.run("nft", "flush chain ip faults arriving")

    def close(self):
        for host in filter(None, (self._switch, *self._hosts)):
            os.close(host.namespace)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()
