"""The guard's verdicts. Nothing here calls an address or asks a real resolver."""

from ipaddress import ip_network

import pytest

from sabacc_api.problems import Problem
from sabacc_api.settings import SetupError, configured
from sabacc_api.webhooks.addresses import AddressGuard, NoAllowedAddress, Url
from sabacc_api.webhooks.service import Webhooks
from tests.support.crowds.club import club
from tests.support.servers.server import SECRET

PUBLIC = ["11.0.0.1", "172.32.0.1", "2400::1", "::ffff:11.0.0.1", "64:ff9b::11.0.0.1"]
NOT_PUBLIC = """
    0.0.0.0 10.1.2.3 100.64.0.1 127.0.0.2 169.254.1.1 172.16.0.1 192.0.0.200 192.168.1.1 198.18.0.1
    203.0.113.9 224.0.0.1 240.0.0.1 255.255.255.255 :: ::1 ::10.1.2.3 ::ffff:10.1.2.3 fd00::1
    64:ff9b::10.1.2.3 64:ff9b:1::1 2001::1 2001:db8::1 2002:a01:203:: fe80::1%lo fec0::1 ff0e::1
""".split()  # noqa: SIM905


def guard(*networks, found=()):
    return AddressGuard([ip_network(network) for network in networks], lambda name: list(found))


def test_only_public_addresses_are_allowed():
    assert guard(found=NOT_PUBLIC + PUBLIC).addresses("club.test") == PUBLIC
    with pytest.raises(NoAllowedAddress):
        guard(found=NOT_PUBLIC).addresses("club.test")


def test_the_operators_networks_are_allowed_too():
    allowed = guard("10.1.0.0/16", "fd00::/8", found=NOT_PUBLIC).addresses("club.test")

    assert allowed == ["10.1.2.3", "::ffff:10.1.2.3", "fd00::1", "64:ff9b::10.1.2.3"]


@pytest.mark.parametrize(
    "text",
    [
        "club.test/hook",
        "ftp://club.test/",
        "http:///hook",
        "http://club.test:0/",
        "http://club.test:99999/",
        "http://[::1/",
        "http://user:word@club.test/",
        "http://club.test\\.other.test/",
        "http://club.test/a b",
        "http://clüb.test/",
    ],
)
def test_a_bad_url_is_refused_with_a_reason(text):
    with pytest.raises(ValueError, match=r"^Must"):
        Url.read(text)


def test_a_url_has_its_schemes_port_and_keeps_its_query():
    assert Url.read("HTTPS://Club.test?a=b#c") == (True, "club.test", 443, "Club.test", "/?a=b")


def test_a_new_webhook_needs_https_unless_all_its_addresses_are_the_operators(new_database):
    with club(new_database()) as members:  # no server uses it, so nothing is called
        webhooks = members.parts[Webhooks]
        for found in ([PUBLIC[0]], ["10.1.2.3", PUBLIC[0]]):
            webhooks.guard = guard("10.1.0.0/16", found=found)
            with pytest.raises(Problem, match="Must be an https URL"):
                webhooks.create(members.host, None, "http://club.test/", None)
        webhooks.create(members.host, None, "https://club.test/", None)
        webhooks.guard = guard("10.1.0.0/16", found=["10.1.2.3"])
        webhooks.create(members.host, None, "http://inside.test/", None)

        listed = webhooks.of_host(members.host.scope).webhooks

    assert [each.url for each in listed] == ["https://club.test/", "http://inside.test/"]


def test_the_setting_is_a_list_of_networks(monkeypatch, tmp_path):
    monkeypatch.setenv("SABACC_DATABASE_URL", "postgresql://")
    monkeypatch.setenv("SABACC_SECRET", SECRET)
    monkeypatch.setenv("SABACC_WEBHOOK_NETWORKS", "10.1.0.0/16, ::1")
    with configured(tmp_path) as settings:
        assert settings.webhook_networks == (ip_network("10.1.0.0/16"), ip_network("::1/128"))

    monkeypatch.setenv("SABACC_WEBHOOK_NETWORKS", "10.1.2.3/16")
    with pytest.raises(SetupError, match="SABACC_WEBHOOK_NETWORKS"), configured(tmp_path):
        pass
