"""Whether an address is the owner's own machine or network. No name is looked up."""

import socket
from ipaddress import IPv4Address, IPv6Address, ip_network
from urllib.parse import urlsplit

_OWN_NETWORKS = [
    ip_network(network)
    for network in (
        *("127.0.0.0/8", "0.0.0.0/32", "::1/128", "::/128", "169.254.0.0/16", "fe80::/10"),
        *("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "fc00::/7"),
        # Tailscale and its like.
        "100.64.0.0/10",
    )
]
# Those of home routers, Docker, Podman, Kubernetes and Tailscale.
_OWN_ENDINGS = (
    *(".localhost", ".local", ".localdomain", ".lan", ".home", ".home.arpa", ".internal"),
    *(".fritz.box", ".ts.net", ".svc"),
)


def is_own_address(url: str) -> bool:
    try:
        # As a client reads it, to which "。" is a dot too.
        host = (urlsplit(url.strip()).hostname or "").encode("idna").decode().removesuffix(".")
    except ValueError:
        return False
    if number := _as_ip_address(host):
        return any(number in network for network in _OWN_NETWORKS)
    is_bare = host.replace("-", "").replace("_", "").isalnum()
    return is_bare or host.endswith(_OWN_ENDINGS)


def _as_ip_address(host: str) -> IPv4Address | IPv6Address | None:
    try:
        if ":" in host:
            return IPv6Address(host).ipv4_mapped or IPv6Address(host)
        # Also one that is written as a single number, and would pass for a name without a dot.
        return IPv4Address(socket.inet_aton(host))
    except (OSError, ValueError):
        return None
