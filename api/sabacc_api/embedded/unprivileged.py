"""Run a PostgreSQL program that refuses root: `unprivileged.py CLUSTER PROGRAM [ARGUMENT...]`.

Switching to an ordinary user would not do, since that user could not reach a folder under /root.
Both ways here keep root's access to its files, add no user and loosen no folder. This is a script
and imports only the standard library. It ends by becoming the program, under the same process id.
"""

import ctypes
import os
import pwd
import sys
from collections.abc import Callable
from itertools import count

CLONE_NEWUSER = 0x10000000
PR_SET_SECUREBITS, SECBIT_NO_SETUID_FIXUP = 28, 1 << 2
PR_SET_NO_NEW_PRIVS = 38
PR_CAP_AMBIENT, PR_CAP_AMBIENT_RAISE = 47, 2
CAPABILITY_VERSION_3, CAP_DAC_OVERRIDE = 0x20080522, 1


def _call(function: str, *arguments: object) -> None:
    if getattr(ctypes.CDLL(None, use_errno=True), function)(*arguments) != 0:
        raise OSError(ctypes.get_errno(), f"{function} failed")


def _prctl(*arguments: int) -> None:
    _call("prctl", *(ctypes.c_ulong(value) for value in (*arguments, 0, 0, 0, 0)[:5]))


def enter_user_namespace(uid: int) -> None:
    """Look like `uid` from within, and stay root (less its capabilities) to everyone else."""
    gid = os.getegid()
    _call("unshare", CLONE_NEWUSER)
    for name, text in ("uid_map", f"{uid} 0 1"), ("setgroups", "deny"), ("gid_map", f"1 {gid} 1"):
        with open(f"/proc/self/{name}", "w") as file:
            file.write(text)


def become_keeping_file_access(uid: int) -> None:
    """Become `uid`, with the one capability that lets it through root's folders."""
    # Without this bit access(2), by which PostgreSQL finds its programs, ignores capabilities.
    _prctl(PR_SET_SECUREBITS, SECBIT_NO_SETUID_FIXUP)
    os.setgroups([])
    os.setgid(uid)
    os.setuid(uid)
    kept = 1 << CAP_DAC_OVERRIDE
    header = (ctypes.c_uint32 * 2)(CAPABILITY_VERSION_3, 0)
    _call("capset", header, (ctypes.c_uint32 * 6)(kept, kept, kept, 0, 0, 0))
    _prctl(PR_CAP_AMBIENT, PR_CAP_AMBIENT_RAISE, CAP_DAC_OVERRIDE)
    _prctl(PR_SET_NO_NEW_PRIVS, 1)


def _works(way: Callable[[int], None], uid: int, paths: list[str]) -> bool:
    """Try it in a child, since neither way can be undone."""
    if child := os.fork():
        return os.waitpid(child, 0)[1] == 0
    try:
        way(uid)
        # What matters is the access that is left after exec.
        os.execv("/bin/sh", ["sh", "-c", 'for p; do test -x "$p" || exit; done', "sh", *paths])
    finally:
        os._exit(1)


def _named_uid() -> int:
    others = [user for user in pwd.getpwall() if user.pw_uid > 0]
    return max(others, key=lambda user: user.pw_name == "nobody").pw_uid if others else 65534


def _unused_uid() -> int:
    # Above the ids given to people and to systemd's dynamic users, within a container's 16 bits.
    used = {user.pw_uid for user in pwd.getpwall()}
    return next(uid for uid in count(65520) if uid not in used)


def _hand_over(cluster: str, uid: int) -> None:
    """PostgreSQL insists on owning its folder. The top goes last, to mark the job as done."""
    if os.stat(cluster).st_uid == uid:
        return
    for folder, _, files in os.walk(cluster, topdown=False):
        for name in files:
            os.lchown(os.path.join(folder, name), uid, uid)
        os.lchown(folder, uid, uid)


def main(cluster: str, command: list[str]) -> None:
    named = _named_uid()
    # Making a cluster takes a user with a name. The server, which holds the cards, shares its
    # uid with no other process.
    making = os.path.basename(command[0]) == "initdb" or "--single" in command
    outsider = named if making else _unused_uid()
    for way, uid, owner in (
        (enter_user_namespace, named, 0),
        (become_keeping_file_access, outsider, outsider),
    ):
        if _works(way, uid, [os.path.dirname(cluster), command[0]]):
            _hand_over(cluster, owner)
            way(uid)
            os.execv(command[0], command)
    sys.exit(
        "error: PostgreSQL does not run as root, and this system gives no way to shed root; "
        "run as an ordinary user, or set SABACC_DATABASE_URL"
    )


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2:])
