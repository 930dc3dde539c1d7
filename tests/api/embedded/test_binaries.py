import pytest

from sabacc_api.embedded import Cluster, EmbeddedError, binaries, embedded_database, find_binaries


@pytest.fixture
def machine(tmp_path, monkeypatch):
    """A machine with no PostgreSQL, on which a fetch only names the version that it would get."""
    (tmp_path / "bin").mkdir()
    monkeypatch.delenv("SABACC_POSTGRES", raising=False)
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.setattr(binaries, "USUAL_FOLDERS", [f"{str(tmp_path)[1:]}/packages/*/bin"])
    monkeypatch.setattr(binaries, "fetched_binaries", lambda major, _: f"fetched {major}")
    return tmp_path


def script(path, output):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\necho '{output}'\n")
    path.chmod(0o755)


def install(folder, version):
    for name in "postgres", "initdb":
        script(folder / name, f"{name} (PostgreSQL) {version}")
    return folder


def test_a_link_on_path_leads_to_the_whole_installation(machine):
    real = install(machine / "my postgres" / "bin", "16.4 (Homebrew)")
    install(machine / "packages/17/bin", "17.1")
    (machine / "bin/postgres").symlink_to(real / "postgres")

    assert find_binaries() == real


def test_pg_config_sees_past_a_version_managers_shims(machine):
    real = install(machine / "versions/16/bin", "16.4")
    install(machine / "bin", "16.4")
    script(machine / "bin/pg_config", real)

    assert find_binaries() == real


def test_the_newest_package_is_taken_unless_a_data_folder_needs_another(machine):
    older = install(machine / "packages/15/bin", "15.8")
    newer = install(machine / "packages/18/bin", "18beta1")

    assert find_binaries() == newer
    assert find_binaries(15) == older
    assert find_binaries(16) == "fetched 16"


def test_clients_alone_and_old_or_broken_servers_are_passed_over(machine):
    script(machine / "packages/16/bin/psql", "psql (PostgreSQL) 16.4")
    script(machine / "bin/pg_config", machine / "packages/16/bin")
    install(machine / "packages/13/bin", "13.2")
    (install(machine / "packages/18/bin", "18.0") / "postgres").write_bytes(b"\x7fELF broken")

    assert find_binaries() == "fetched 17"


@pytest.mark.parametrize(
    ("setting", "major", "found"),
    [("fetch", None, "fetched 17"), ("fetch", 15, "fetched 15"), ("fetch:16", None, "fetched 16")],
)
def test_the_setting_can_force_a_fetch(machine, monkeypatch, setting, major, found):
    install(machine / "packages/15/bin", "15.8")
    monkeypatch.setenv("SABACC_POSTGRES", setting)

    assert find_binaries(major) == found


def test_the_setting_can_name_a_folder(machine, monkeypatch):
    install(machine / "packages/17/bin", "17.1")
    chosen = install(machine / "mine", "15.8")
    monkeypatch.chdir(machine)
    monkeypatch.setenv("SABACC_POSTGRES", "mine")

    assert find_binaries() == chosen


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("fetch:new", "must be 'fetch', 'fetch:17' or a folder"),
        ("/no/such/folder", "must be 'fetch', 'fetch:17' or a folder"),
        ("fetch:12", "15 or later is needed"),
    ],
)
def test_a_wrong_setting_is_explained(machine, monkeypatch, setting, message):
    monkeypatch.setenv("SABACC_POSTGRES", setting)

    with pytest.raises(EmbeddedError, match=message):
        find_binaries()


def test_a_data_folder_stays_with_the_version_that_made_it(data_dir, monkeypatch):
    major = Cluster.of(data_dir).major()
    monkeypatch.setenv("SABACC_POSTGRES", f"fetch:{major + 1}")

    with pytest.raises(EmbeddedError, match=f"made by PostgreSQL {major} and stays with it"):
        embedded_database(data_dir).__enter__()
