import subprocess
import sys
import tomllib

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.support.servers.embedded import PROJECT


def refusal(*arguments):
    done = subprocess.run(["make", *arguments], cwd=PROJECT, capture_output=True, text=True)
    assert done.returncode != 0
    return done.stderr


def test_a_missing_python_is_explained():
    assert "Python 3.11 or later is needed" in refusal("serve", "PYTHON=/no such/python")


def test_a_folder_with_other_things_in_it_is_not_made_into_an_environment(tmp_path):
    (tmp_path / "notes.txt").touch()

    said = refusal("runtime-packages", f"PYTHON={sys.executable}", f"VENV={tmp_path}")

    assert "is not a virtual environment" in said
    assert [path.name for path in tmp_path.iterdir()] == ["notes.txt"]


@pytest.mark.parametrize("file", ["requirements.txt", "requirements-dev.txt"])
def test_the_pins_satisfy_pyproject(file):
    project = tomllib.loads((PROJECT / "pyproject.toml").read_text())["project"]
    extras = project["optional-dependencies"]["dev"] if "dev" in file else []
    lines = (PROJECT / file).read_text().splitlines()
    pins = [Requirement(line) for line in lines if not line.startswith("#")]

    for needed in map(Requirement, project["dependencies"] + extras):
        # A package can have a pin for each platform.
        name = canonicalize_name(needed.name)
        versions = [str(pin.specifier).removeprefix("==") for pin in pins if pin.name == name]
        assert any(map(needed.specifier.contains, versions)), f"{needed}: run `make pins`"
