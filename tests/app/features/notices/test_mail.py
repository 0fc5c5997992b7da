import socket

import pytest
from aiosmtpd.smtp import AuthResult

from app.platform import mail
from app.platform.delivery_error import DeliveryError
from app.platform.settings import Settings
from tests.receivers import MailServer


@pytest.mark.parametrize(
    ("subject", "read"),
    [
        ("Ход Жукова, 東部戦線 و " * 8 + "!", "Ход Жукова, 東部戦線 و " * 8 + "!"),
        ("Hi\r\nBcc: x@club.example\N{LINE SEPARATOR}!", "Hi Bcc: x@club.example !"),
        ("=?utf-8?q?a=0D=0ABcc:_x?=", "=?utf-8?q?a=0D=0ABcc:_x?="),
    ],
)
def test_text_in_any_script_stays_plain(smtp, address, subject, read):
    body = "<b>Жуков</b>\n.\n" + "long " * 400 + "line\n"
    mail.send(Settings(**smtp.settings), mail.Letter(address, subject, body))
    [got] = smtp.mails(address)
    assert (got["Subject"], got["Bcc"], got.get_content_type()) == (read, None, "text/plain")
    assert got.get_content().splitlines() == body.splitlines()
    assert smtp.envelopes[-1].content.isascii()
    assert max(map(len, smtp.envelopes[-1].content.splitlines())) < 100


def test_an_address_in_another_script_is_reached(smtp):
    mail.send(Settings(**smtp.settings), mail.Letter("жуков@пример.example", "Hi", "Hello"))
    assert smtp.envelopes[-1].rcpt_tos == ["жуков@xn--e1afmkfd.example"]


def test_a_wrong_smtp_password_loses_no_mail(address):
    def check(_server, _session, _envelope, _mechanism, given):
        return AuthResult(success=given.password == b"right", handled=False)

    letter = mail.Letter(address, "Hi", "Hello")
    with MailServer(authenticator=check, auth_require_tls=False).running() as smtp:
        settings = {**smtp.settings, "smtp_user": "club", "mail_from": "Клуб <club@club.example>"}
        with pytest.raises(DeliveryError, match="535") as failed:
            mail.send(Settings(**settings, smtp_password="wrong"), letter)
        assert not failed.value.is_final
        mail.send(Settings(**settings, smtp_password="right"), letter)
    assert [x["From"] for x in smtp.mails(address)] == ["Клуб <club@club.example>"]


def test_starttls_never_falls_back_on_plain_text(smtp, address):
    with pytest.raises(DeliveryError, match="STARTTLS"):
        mail.send(Settings(**smtp.settings, smtp_security="starttls"), mail.Letter(address, "", ""))
    assert address not in smtp.attempts


def test_a_silent_server_is_given_up_on(monkeypatch, address):
    monkeypatch.setattr(mail, "TIMEOUT_SECONDS", 0.1)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        settings = Settings(smtp_host="127.0.0.1", smtp_port=silent.getsockname()[1])
        with pytest.raises(DeliveryError, match="timed out"):
            mail.send(settings, mail.Letter(address, "Hi", "Hello"))
