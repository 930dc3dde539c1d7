"""Runs a page's shell examples against a real server, and checks the output that it shows.

Each ```sh block that calls `curl`, `jq` or `sabacc` runs, in order, in one shell and an empty
folder, with $URL and $KEY set. A line `<!-- not run -->` before a block leaves it out.

A ```json or ```text block straight after it is what it must print. JSON may leave out fields, a
last item "…" stands for the rest of a list, and in any text … stands for anything.
A reply of 400 or more fails, unless the output shown has that status or an error's `code`.
"""

import json
import re
import shlex
import shutil
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

import pytest

from tests.support.servers.server import COMMAND, ROOT

_BLOCK = re.compile(
    r"^(?P<skip><!-- not run -->\n+)?```(?:sh|bash|shell)\n(?P<script>.*?)^```\n"
    r"(?:\n*```(?P<kind>json|text)\n(?P<output>.*?)^```$)?",
    re.MULTILINE | re.DOTALL,
)
_CALL = re.compile(r"(^|[|(;&])\s*(curl|jq|sabacc) ", re.MULTILINE)
_PRELUDE = f"""set -eu
curl() {{ command curl --no-progress-meter --max-time 60 --dump-header "$SEEN.last" "$@" &&
  cat "$SEEN.last" >> "$SEEN"; }}
sabacc() {{ {shlex.join(COMMAND)} "$@"; }}
"""


@dataclass
class Example:
    line: int
    script: str
    kind: str | None
    output: str | None


def examples_in(text):
    return [
        Example(text.count("\n", 0, found.start()) + 1, *found.group("script", "kind", "output"))
        for found in _BLOCK.finditer(text)
        if not found["skip"] and _CALL.search(found["script"])
    ]


def run_examples(page, server):
    """`page` is a path from the project's root. Returns what each example printed."""
    if not all(map(shutil.which, ("bash", "curl", "jq"))):
        pytest.skip("The examples need bash, curl and jq.")
    examples = examples_in((ROOT / page).read_text())
    assert examples, f"{page} has no example to run."
    printed = []
    with tempfile.TemporaryDirectory() as folder:
        kept, work = Path(folder), Path(folder, "work")
        work.mkdir()
        env = {**server.env, "URL": server.url, "KEY": server.key, "no_proxy": "*"}
        script = _PRELUDE + "".join(
            f'SEEN={shlex.quote(f"{kept}/{n}.headers")}; : > "$SEEN"\n'
            f"{{\n{_aimed(example.script, server)}}} > {shlex.quote(f'{kept}/{n}.out')}\n"
            f": > {shlex.quote(f'{kept}/{n}.done')}\n"
            for n, example in enumerate(examples)
        )
        shell = subprocess.run(
            ["bash", "-c", script], cwd=work, env=env, capture_output=True, text=True, timeout=120
        )
        for n, example in enumerate(examples):
            output = kept / f"{n}.out"
            printed.append(output.read_text() if output.exists() else "")
            where = f"{page}:{example.line}\n{example.script}printed:\n{printed[-1]}"
            assert (kept / f"{n}.done").exists(), f"{where}and stopped: {shell.stderr}"
            _check(example, printed[-1], (kept / f"{n}.headers").read_text(), where)
    return printed


def _aimed(script, server):
    """At the test's server, and with its key."""
    script = re.sub(r"(http://)?(127\.0\.0\.1|localhost):8000", server.url, script)
    return re.sub(r"\bKEY=(?!\$\()\S+", f"KEY={server.key}", script)


def _check(example, printed, headers, where):
    shown = example.output or ""
    for status in re.findall(r"^HTTP/\S+ ([45]\d\d)", headers, re.MULTILINE):
        assert status in shown or '"code"' in shown, f"{where}and was answered {status}."
    if example.kind == "json":
        assert _fits(json.loads(shown), json.loads(printed)), f"{where}not:\n{shown}"
    elif example.kind == "text":
        assert _fits(shown.strip(), printed.strip()), f"{where}not:\n{shown}"


def _fits(shown, real):
    if shown == "…":
        return True
    if type(shown) is not type(real):
        return False
    if isinstance(shown, dict):
        return all(name in real and _fits(part, real[name]) for name, part in shown.items())
    if isinstance(shown, list):
        if shown[-1:] == ["…"]:
            shown, real = shown[:-1], real[: len(shown) - 1]
        return len(shown) == len(real) and all(map(_fits, shown, real))
    if isinstance(shown, str):
        return bool(re.fullmatch(".*?".join(map(re.escape, shown.split("…"))), real, re.DOTALL))
    return shown == real
