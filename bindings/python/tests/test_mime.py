"""Saved pages and mail, in `open` and `text`."""

import email
import email.policy
import io
from email.message import EmailMessage

import pytest

import unbake
from support import JAPANESE, RUSSIAN, page


def saved_page():
    saved = EmailMessage()
    saved["From"] = "<Saved by Blink>"
    saved["Snapshot-Content-Location"] = "http://example.ru/"
    saved["MIME-Version"] = "1.0"
    saved.make_related()
    saved.set_param("type", "text/html")
    saved.add_related(page(RUSSIAN, "cp1251"), "text", "html", cte="quoted-printable")
    saved.add_related(b"\x89PNG\r\n\x1a\n", "image", "png")
    return saved.as_bytes()


def message():
    mail = EmailMessage()
    mail["From"], mail["To"], mail["Subject"] = "a@example.jp", "b@example.jp", "お知らせ"
    mail.set_content(JAPANESE[:26], charset="euc-jp", cte="base64")
    mail.add_attachment(b"\0\1\2", "application", "octet-stream", filename="a.bin")
    return mail.as_bytes()


@pytest.mark.parametrize(
    ("data", "words"), [(saved_page(), RUSSIAN), (message(), JAPANESE[:26])], ids=["page", "mail"]
)
def test_text_gives_the_words_within(data, words):
    text = unbake.text(data)
    assert words in text
    assert "Content-Type" not in text
    assert unbake.text(bytearray(data)) == unbake.text(data.decode()) == text


def test_open_gives_the_page_within_a_saved_page():
    with unbake.open(io.BytesIO(saved_page())) as file:
        assert file.read() == page(RUSSIAN, "utf-8").decode()


def test_the_report_is_on_the_text_within():
    with unbake.open(io.BytesIO(saved_page())) as file:
        assert file.report.encoding == "windows-1251"
    with unbake.open(io.BytesIO(message())) as file:
        converted = email.message_from_bytes(file.read().encode(), policy=email.policy.default)
        assert file.report.encoding == "EUC-JP"
    assert converted.get_body().get_content().strip() == JAPANESE[:26]


def test_the_type_text_leaves_mime_as_it_is():
    assert "Content-Type" in unbake.text(message(), type="text")


def test_a_cut_page_gives_what_it_holds_and_then_an_error():
    data = saved_page()
    cut = data[: data.index(b"</article>")]
    with pytest.raises(EOFError):
        unbake.text(cut)
    with unbake.open(io.BytesIO(cut)) as file:
        assert file.read(6) == "<html>"
        with pytest.raises(EOFError):
            file.read()
