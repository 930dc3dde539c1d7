"""`sabacc player-key` and `sabacc sign`, for a player who sends actions with curl."""

import json
import os
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

import click

from sabacc import PlayerKey, Refused
from sabacc_api.cli.records import CannotRead

key_file_argument = click.argument("key_file", type=click.Path(dir_okay=False, path_type=Path))


@click.command("player-key")
@key_file_argument
def player_key(key_file: Path) -> None:
    """Print the public key of the private key in KEY_FILE, which is made if it is missing."""
    try:
        with suppress(FileExistsError), open(key_file, "x", opener=_for_its_owner) as file:
            file.write(f"{PlayerKey().private_key}\n")
            file.flush()
            os.fsync(file.fileno())
    except OSError as error:
        raise CannotRead(str(key_file), f"{error.strerror}.") from None
    click.echo(_key_in(key_file).public_key)


@click.command()
@key_file_argument
@click.argument("view", type=click.File("rb"))
@click.argument("action")
def sign(key_file: Path, view: IO[bytes], action: str) -> None:
    """Print ACTION, such as '{"type": "fold"}', with its proof, ready to post.

    VIEW is a file with the seat's newest view or action reply, or - for standard input.
    """
    key, seen = _key_in(key_file), _object_in("VIEW", view.read())
    try:
        signed = key.sign(seen.get("game", seen), _object_in("ACTION", action))
    except Refused as refused:
        raise CannotRead("Nothing was signed", refused) from None
    click.echo(json.dumps(signed))


def _for_its_owner(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)


def _key_in(key_file: Path) -> PlayerKey:
    try:
        return PlayerKey(key_file.read_text(errors="replace").strip())
    except OSError as error:
        raise CannotRead(str(key_file), f"{error.strerror}.") from None
    except Refused:
        raise CannotRead(str(key_file), "A private key is 64 hex digits.") from None


def _object_in(name: str, text: str | bytes) -> dict[str, Any]:
    with suppress(ValueError, RecursionError):
        if isinstance(value := json.loads(text), dict):
            return value
    raise CannotRead(name, "Must be a JSON object.")
