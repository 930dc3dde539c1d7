import gzip
import io
import zlib
from functools import partial

import pytest
from flask import Request

from sabacc_api.access.tokens import Tokens
from sabacc_api.app import LARGEST_BODY
from sabacc_api.http.compression import gunzipped
from sabacc_api.http.request_limits import LARGEST_UPLOAD, Limits
from sabacc_api.log.keyring import Keyring
from sabacc_api.problems import Problem

HANDS = b'{"hands": [["coins:7", "star"], [10, 13]]}'
PACKED = gzip.compress(HANDS)


def verdict(api, body, encoding="gzip"):
    headers = {"Content-Encoding": encoding} if encoding else {}
    return api.request("POST", "/v1/verdicts", None, body, headers)


@pytest.mark.parametrize(
    ("body", "encoding"),
    [
        (PACKED, "gzip"),
        (gzip.compress(HANDS[:9]) + gzip.compress(HANDS[9:]), "gzip"),
        (gzip.compress(HANDS.ljust(LARGEST_BODY)), "gzip"),
        (gzip.compress(HANDS.ljust(LARGEST_BODY // 2), compresslevel=0), "gzip"),
        (HANDS, "utf-8"),
        (HANDS, "br"),
    ],
    ids=["gzip", "two members", "at the limit", "stored", "plain", "mislabelled"],
)
def test_a_body_is_unpacked_where_it_is_labelled_gzip(api, body, encoding):
    assert verdict(api, body, encoding).ok()["winners"] == [1]


@pytest.mark.parametrize(
    ("body", "encoding", "status", "cause"),
    [
        (gzip.compress(HANDS.ljust(LARGEST_BODY + 1)), "gzip", 413, "once unpacked"),
        (PACKED[:-4], "gzip", 400, "cut off"),
        (PACKED[:-8] + bytes(8), "gzip", 400, "damaged"),
        (PACKED + b"and more", "gzip", 400, "damaged"),
        (zlib.compress(HANDS), "deflate", 400, "Content-Encoding: gzip"),
        (PACKED, None, 400, "Content-Encoding: gzip"),
        (HANDS, "gzip", 400, "labelled gzip"),
    ],
    ids=[
        "too large",
        "cut off",
        "bad checksum",
        "trailing bytes",
        "deflate",
        "unlabelled",
        "plain",
    ],
)
def test_a_body_that_cannot_be_unpacked_is_told_why(api, body, encoding, status, cause):
    reply = verdict(api, body, encoding)

    assert (reply.status, cause in reply.json["detail"]) == (status, True)


def test_an_export_may_be_uploaded_packed(api):
    export = api.create().get("/export").raw.ljust(2 * LARGEST_BODY)

    label = {"Content-Encoding": "gzip"}

    report = api.request("POST", "/v1/audits", api.key, gzip.compress(export), label).ok()

    assert report["verdict"] != "failed"


def test_unpacked_bytes_count_against_the_callers_bodies_in_hand():
    limits, packed = (
        Limits(Tokens(Keyring("secret")), 0, None, None),
        gzip.compress(bytes(LARGEST_UPLOAD), 1),
    )
    first, second = Request.from_values(), Request.from_values()

    def unpack(request):
        return b"".join(
            gunzipped(io.BytesIO(packed), LARGEST_UPLOAD, partial(limits.charge, request))
        )

    unpack(first)
    with pytest.raises(Problem, match="at once"):
        unpack(second)
    limits.release(first)
    limits.release(second)
    assert len(unpack(second)) == LARGEST_UPLOAD
