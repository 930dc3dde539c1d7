"""Secrets and signatures, by Standard Webhooks 1.0."""

import hmac
from base64 import b64encode

from sabacc_api.log.keyring import Secret


class WebhookSigner:
    """A webhook's key is derived from the server's secret, so the database holds none."""

    def __init__(self, server_secret: Secret, webhook: str) -> None:
        self._key = server_secret.key(f"webhook {webhook}")

    @property
    def secret(self) -> str:
        return f"whsec_{b64encode(self._key).decode()}"

    def headers(self, message_id: str, seconds: int, body: bytes) -> dict[str, str]:
        signature = hmac.digest(self._key, f"{message_id}.{seconds}.".encode() + body, "sha256")
        return {
            "webhook-id": message_id,
            "webhook-timestamp": str(seconds),
            "webhook-signature": f"v1,{b64encode(signature).decode()}",
        }
