"""`sabacc prune`, run again and again while a crowd plays, and killed at random."""

import random
import subprocess
from collections import Counter
from datetime import UTC, datetime

from tests.support.servers.server import COMMAND


def prune_arguments(before, folder):
    instant = datetime.fromtimestamp(before, UTC).isoformat()
    return ["prune", "--ended-before", instant, "--to", str(folder)]


class Pruner:
    def __init__(self, env, folder):
        self._env, self._folder, self._rng = env, folder, random.Random(6)
        self.runs = Counter()

    def run(self, before):
        """It may lose its database, and must then say so in a line. It may keep no game."""
        command = [*COMMAND, *prune_arguments(before, self._folder)]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        with subprocess.Popen(command, env=self._env, **pipes) as process:
            try:
                said, _ = process.communicate(timeout=self._rng.uniform(3, 30))
            except subprocess.TimeoutExpired:
                process.kill()
                self.runs["prunes killed"] += 1
                return
        assert "Kept" not in said, said
        assert "Traceback" not in said, said
        assert process.returncode == 0 or "database" in said.splitlines()[-1], said
        self.runs["prunes that lost the database" if process.returncode else "whole prunes"] += 1
