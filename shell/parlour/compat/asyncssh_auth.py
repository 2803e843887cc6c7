"""Shows a server each key or certificate that a client offers.

asyncssh's documented callbacks give a certificate's authority, but not the key that it certifies,
and that key is who the visitor is. Its connection's undocumented `validate_public_key` sees both.
tests/host/test_keys.py fails without this.
"""

import base64
import contextlib
from collections.abc import Callable

import asyncssh

Offer = tuple[asyncssh.SSHKey, asyncssh.SSHCertificate | None]


def screen_offers(connection: asyncssh.SSHServerConnection, wanted: Callable[..., bool]) -> None:
    """`wanted(key, certificate)` is asked first. asyncssh then makes its own checks."""
    validate = connection.validate_public_key

    async def screened(
        username: str, alg: bytes, key_data: bytes, msg: bytes, signature: bytes
    ) -> bool:
        offer = _decoded(key_data)
        if offer is None or not wanted(*offer):
            return False
        return await validate(username, alg, key_data, msg, signature)

    connection.validate_public_key = screened  # type: ignore[method-assign]


def _decoded(data: bytes) -> Offer | None:
    kind = data[4 : 4 + int.from_bytes(data[:4])]
    line = kind + b" " + base64.b64encode(data)
    with contextlib.suppress(ValueError):
        if kind.endswith(b"-cert-v01@openssh.com"):
            certificate = asyncssh.import_certificate(line)
            return certificate.key, certificate
        return asyncssh.import_public_key(line), None
    return None
