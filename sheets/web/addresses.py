"""The addresses by which a phone may reach this machine. They are only listed, and none is ever tried."""

import re
from ipaddress import IPv4Address, IPv4Network, ip_address
from typing import NamedTuple
from urllib.parse import urlsplit

import ifaddr

from sheets.core.errors import Refusal
from sheets.core.words import quoted

LOOPBACK = "127.0.0.1"
_VIRTUAL_ADAPTERS = re.compile(
    r"^(docker|br-|bridge|veth|virbr|vmnet|vbox|lx[cd]|podman|cni|u?tun|tap|wg|ppp|ipsec|zt|ham\d)"
    r"|vpn|virtual|vmware|wsl|tunnel|wintun|wireguard|tailscale|zerotier|hamachi|nordlynx|mullvad|proton|anyconnect",
    re.IGNORECASE,
)
"""What Linux, macOS and Windows call the adapters of VPNs, containers and virtual machines."""
_USUAL_NETWORKS = tuple(map(IPv4Network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")))
"""Those that routers hand out, the commonest first."""
_HOST_NAME = re.compile(r"(?![\d.]+$)([\w-]{1,63}\.)*[\w-]{1,63}\.?", re.ASCII)


class OwnAddress(NamedTuple):
    address: str
    adapter: str

    @property
    def is_virtual(self) -> bool:
        return bool(_VIRTUAL_ADAPTERS.search(self.adapter))

    @property
    def about(self) -> str:
        return f"{self.adapter}, a VPN or a virtual network" if self.is_virtual else self.adapter


def own_addresses() -> list[OwnAddress]:
    """The address that a phone on the same Wi-Fi is likeliest to reach comes first."""
    found = [
        OwnAddress(str(each.ip), adapter.nice_name)
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if each.is_IPv4 and not (ip_address(str(each.ip)).is_loopback or ip_address(str(each.ip)).is_link_local)
    ]
    return sorted(found, key=_unlikeliness)


def _unlikeliness(own: OwnAddress) -> tuple[bool, int, bool]:
    address = IPv4Address(own.address)
    network = next((at for at, each in enumerate(_USUAL_NETWORKS) if address in each), len(_USUAL_NETWORKS))
    # A machine has the first address of a network that it runs for itself, and a later one of its router's.
    return own.is_virtual, network, own.address.endswith(".1")


def origin_for(address: str, port: int) -> str:
    """The start of a link. `address` is an IP address or a name, which may have its own port or be a whole URL."""
    text = address.strip()
    is_bare_ipv6 = text.count(":") > 1 and not set(text) & set("[/")
    url = f"[{text}]" if is_bare_ipv6 else text
    try:
        parts = urlsplit(url if "://" in url else f"http://{url}")
        host, own_port = parts.hostname or "", parts.port
        is_host = bool(_HOST_NAME.fullmatch(host)) or not ip_address(host).is_unspecified
    except ValueError:
        raise _not_an_address(text) from None
    has_more = "@" in text or parts.path.strip("/") or parts.query or parts.fragment
    if not is_host or has_more or own_port == 0 or parts.scheme not in ("http", "https"):
        raise _not_an_address(text)
    # The table itself never speaks HTTPS, so that is a proxy's address, and the table's port is not the proxy's.
    has_port = own_port is not None or parts.scheme == "https"
    return f"{parts.scheme}://{parts.netloc.rstrip(':')}" + ("" if has_port else f":{port}")


def _not_an_address(text: str) -> Refusal:
    return Refusal(
        f"{quoted(text)} is not an address that a phone can open. "
        "Give one such as 192.168.1.20 or laptop.local, and add a port, as in 192.168.1.20:9000, only if it differs."
    )
