"""Settings that name things, locked with the data that they belong to.

A coded settings file shows only numbers and fixed choices. The rest is encrypted under a digest of the data, so it
opens for whoever has that data and for nobody else, and cannot be applied to the wrong people.
"""

import hmac
import json
from base64 import b64decode, b64encode
from hashlib import sha256, shake_256
from typing import Any, Literal, get_origin

import numpy as np

from mfpy.core.options import type_parts
from mfpy.core.proximity import Proximity
from mfpy.core.table import Table
from mfpy.core.text import folded
from mfpy.study.settings import OPTIONS

_BLOCK = 512
_TAG = 32


def is_public(name: str, value: object) -> bool:
    """Whether a setting can hold nothing from the data: no text of the user's, and no position in the file."""
    parts = list(type_parts(OPTIONS[name].type))
    if isinstance(value, str):
        listed = OPTIONS[name].metadata["choices"] or any(get_origin(part) is Literal for part in parts)
        return bool(listed) or name == "encoding"
    if isinstance(value, tuple):
        return not value or (int not in parts and all(isinstance(entry, int | float) for entry in value))
    return True


def seal(content: dict[str, Any], secret: bytes) -> str:
    """Encrypt with a SHAKE-256 stream, whose nonce is the content's HMAC (the SIV construction)."""
    text = json.dumps(content).encode()
    text += b" " * (-len(text) % _BLOCK)  # so that the length does not tell names apart
    tag = hmac.digest(b"tag" + secret, text, sha256)
    return b64encode(tag + _masked(text, secret, tag)).decode()


def unseal(sealed: str, secret: bytes) -> dict[str, Any]:
    """The content. Raises `ValueError` unless it is whole, and this is the secret that sealed it."""
    raw = b64decode(sealed)
    text = _masked(raw[_TAG:], secret, raw[:_TAG])
    if raw[:_TAG] != hmac.digest(b"tag" + secret, text, sha256):
        raise ValueError("another secret")
    content: dict[str, Any] = json.loads(text)
    return content


def _masked(text: bytes, secret: bytes, tag: bytes) -> bytes:
    stream = shake_256(b"stream" + secret + tag).digest(len(text))
    return (np.frombuffer(text, np.uint8) ^ np.frombuffer(stream, np.uint8)).tobytes()


def digest(data: Table | Proximity) -> bytes:
    """Who has which numbers, whatever the order of the rows and columns."""
    rows, columns = (data.cases, data.items) if isinstance(data, Table) else (data.labels, data.labels)
    values = data.scores if isinstance(data, Table) else data.values
    names = [folded(name) for name in columns]
    order = np.array(sorted(range(len(names)), key=names.__getitem__), np.intp)
    # Single precision, since a mean of repeated scores rounds differently in another order.
    lines = (folded(case).encode() + row[order].astype("<f4").tobytes() for case, row in zip(rows, values, strict=True))
    return sha256(
        json.dumps(sorted(names)).encode() + b"".join(sorted(sha256(line).digest() for line in lines))
    ).digest()
