"""The page's own QR encoder, read by ZXing."""

from tests.support.clients.browser import scanned

# The most bytes that versions 1 to 13 hold at level M.
CAPACITIES = (14, 26, 42, 62, 84, 106, 122, 152, 180, 213, 251, 287, 331)
DRAW = """async (texts) => {
    const { qrCode } = await import("./web/page/qr-code.js");
    document.querySelector("main").replaceChildren(
        ...texts.map((text) => qrCode(text, "A code") ?? "Too long"));
}"""


def test_every_size_is_read_back_with_no_error_to_correct(visit):
    lengths = [length for most in CAPACITIES for length in (most - 11, most)]
    texts = [
        (f"{length}é#=&/" * length).encode()[:length].decode(errors="ignore") for length in lengths
    ]
    page = visit("#view=audit")
    page.get_by_role("heading", name="Audit a file").wait_for()
    page.evaluate(DRAW, [*texts, "x" * 332])

    codes = [scanned(canvas) for canvas in page.locator("canvas").all()]

    assert [code.bytes.decode() for code in codes] == texts
    assert [int(code.extra["Version"]) for code in codes] == sorted(2 * [*range(1, 14)])
    assert {code.extra["UEC"] for code in codes} == {1}  # the share of correction left unused
    assert page.locator("main").text_content() == "Too long"
