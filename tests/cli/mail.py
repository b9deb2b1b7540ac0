"""Writes mail with Python's `email`, and reads it again once `unbake` has converted it."""

import email
import email.policy
import mailbox
import subprocess
from email.header import Header
from email.message import EmailMessage
from pathlib import Path

JAPANESE = "図書館は来週の月曜日から、蔵書点検のため休館します。"
RUSSIAN = "В понедельник читальный зал будет закрыт на ремонт."
TEXTS = {
    "utf-8": RUSSIAN + JAPANESE,
    "iso-8859-1": "Le café de la bibliothèque ferme plus tôt pendant l'été.",
    "iso-8859-2": "W poniedziałek czytelnia będzie zamknięta z powodu świąt.",
    "iso-8859-7": "Τη Δευτέρα το αναγνωστήριο θα είναι κλειστό για επισκευές.",
    "koi8-r": RUSSIAN,
    "windows-1251": RUSSIAN,
    "shift_jis": JAPANESE,
    "euc-jp": JAPANESE,
    "iso-2022-jp": JAPANESE,
    "euc-kr": "도서관은 다음 주 월요일부터 장서 점검으로 휴관합니다.",
    "gbk": "图书馆从下星期一起因整理藏书而闭馆。",
    "big5": "圖書館從下星期一起因整理藏書而閉館。",
}
ATTACHED = bytes(range(256))


def unbake(*arguments, data=b""):
    done = subprocess.run(["unbake", *arguments], input=data, capture_output=True, check=False)
    assert (done.returncode, done.stderr) == (0, b""), (done, data)
    return done.stdout


def written(charset, transfer):
    text, message = TEXTS[charset], EmailMessage()
    message["From"], message["Subject"] = "a@example.org", "SUBJECT"
    if transfer == "binary":
        options = {"params": {"charset": charset}, "cte": transfer}
        message.set_content(f"{text}\n".encode(charset), "text", "plain", **options)
    else:
        is_7_bit = transfer == "8bit" and charset == "iso-2022-jp"
        options = {"charset": charset, "cte": "7bit" if is_7_bit else transfer}
        message.set_content(text, **options)
        message.add_alternative(f"<meta charset={charset}><p>{text}", subtype="html", **options)
        message.add_attachment(ATTACHED, "application", "octet-stream", filename="a.bin")
    # Python writes its own name for this codec, which is rightly warned of as unknown.
    subject = Header(text, charset).encode().replace("big5_tw", "big5")
    return message.as_bytes().replace(b"SUBJECT", subject.encode())


def assert_converted(data, text):
    data.decode()
    message = email.message_from_bytes(data, policy=email.policy.default)
    assert message["Subject"] == text, data
    for part in message.walk():
        assert not part.defects, data
        if part.get_content_maintype() == "text":
            assert part.get_content_charset() == "utf-8", data
            assert part.get_content() in (f"{text}\n", f"<meta charset=utf-8><p>{text}\n"), data
    attached = [part.get_content() for part in message.iter_attachments()]
    assert attached == ([ATTACHED] if message.is_multipart() else []), data


box, texts = mailbox.mbox("box"), []
for charset, text in TEXTS.items():
    for transfer in ("base64", "quoted-printable", "8bit", "binary"):
        data = written(charset, transfer)
        assert unbake("text", data=data).decode() == f"{text}\n{text}\n", data
        assert_converted(unbake(data=data), text)
        box.add(data)
        texts.append(text)
box.close()

assert unbake("text", "box").decode() == "\n".join(f"{text}\n{text}\n" for text in texts)
Path("converted").write_bytes(unbake("box"))
converted = mailbox.mbox("converted")
for key, text in zip(converted.iterkeys(), texts, strict=True):
    assert_converted(converted.get_bytes(key), text)
print(len(texts), "messages and a mailbox")
