"""Which address the links carry. The adapters are made up, and nothing is connected to but the table on loopback."""

import ifaddr
import pytest

from sheets.core.errors import Refusal
from sheets.web.access.links import Links
from sheets.web.addresses import origin_for, own_addresses
from sheets.web.listener import Listener


@pytest.fixture
def adapters(monkeypatch):
    addresses = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "tun0": "10.8.0.6", "wlan0": "192.168.1.20"}

    def get_adapters():
        return [ifaddr.Adapter(name, name, [ifaddr.IP(address, 24, name)]) for name, address in addresses.items()]

    monkeypatch.setattr(ifaddr, "get_adapters", get_adapters)
    return addresses


@pytest.mark.parametrize(
    "machine",
    [
        {"vboxnet0": "192.168.56.1", "wg0": "192.168.9.2", "br-3f": "172.18.0.1", "wlp2s0": "10.0.0.7"},
        {"utun4": "100.101.3.4", "bridge100": "192.168.64.1", "en5": "169.254.3.3", "en0": "172.20.10.2"},
        {"Hyper-V Virtual Ethernet Adapter": "192.168.80.1", "TAP-Windows": "10.8.0.2", "Intel Wi-Fi 6": "10.1.1.5"},
        {"unheard-of": "192.168.99.1", "eth0": "192.168.0.12"},
    ],
)
def test_the_wifi_comes_before_vpns_and_virtual_networks(adapters, machine):
    adapters.clear()
    adapters |= machine
    assert own_addresses()[0].address == list(machine.values())[-1]


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        (" 192.168.1.20 ", "http://192.168.1.20:8420"),
        ("laptop.local:9000", "http://laptop.local:9000"),
        ("http://laptop/", "http://laptop:8420"),
        ("https://table.example", "https://table.example"),
        ("fd00::5", "http://[fd00::5]:8420"),
        ("[fd00::5]:80", "http://[fd00::5]:80"),
    ],
)
def test_an_address_is_read_as_people_write_it(typed, origin):
    assert origin_for(typed, 8420) == origin


@pytest.mark.parametrize(
    "typed", ["", "my laptop", "192.168.1", "192.168.1.300", "0.0.0.0", "a:b", "a:0", "a/t/x", "ftp://a", "me@a", "["]
)
def test_what_is_no_address_is_refused(typed):
    with pytest.raises(Refusal, match="not an address"):
        origin_for(typed, 8420)


def test_a_choice_is_remembered_while_the_machine_has_it(library, adapters):
    def address_when_shared():
        (links := Links(library)).note_serving(8420, is_shared=True)
        return links.address

    assert address_when_shared() == "192.168.1.20"
    Links(library).choose_address("10.8.0.6")
    assert address_when_shared() == "10.8.0.6"
    del adapters["tun0"]
    assert address_when_shared() == "192.168.1.20"
    Links(library).choose_address("laptop.example:9000")
    Links(library).note_serving(8420, is_shared=False)
    assert Links(library).address == "127.0.0.1"
    assert address_when_shared() == "laptop.example:9000"


def test_the_command_puts_the_address_in_every_link_and_shares_nothing_unasked(campaign, run, monkeypatch):
    def close_at_once(serving):
        assert serving._socket.getsockname()[0] == "127.0.0.1"
        serving._socket.close()

    monkeypatch.setattr(Listener, "run", close_at_once)
    served = run("serve --port 0 --address laptop.example:9000")
    assert served.out.startswith("http://laptop.example:9000/t/") and "--share" in served.err
    assert run("serve --port 0 --address 192.168.1").status == 1
    assert run("invite Ann vex").out.startswith("http://laptop.example:9000/t/")


def test_the_players_page_offers_the_addresses(table, gm, adapters):
    table.links.note_serving(table.port, is_shared=True)
    assert "http://192.168.1.20:" in gm.open("players").text
    gm.tap("Change the address")
    assert "tun0, a VPN" in gm.dialog.text
    gm.tap("10.8.0.6")
    assert "http://10.8.0.6:" in gm.page.text
    gm.tap("Change the address", "Another address")
    assert "not an address" in gm.tap("OK", value="my laptop")["fault"]
    gm.tap("OK", value="laptop.example")
    assert f"http://laptop.example:{table.port}/t/" in gm.page.text
