"""Sending to a chat or push service, through Apprise."""

import re
from http import HTTPStatus
from typing import TYPE_CHECKING

from app.platform.delivery_error import DeliveryError
from app.platform.push_targets import Markup, Target, allowed_target
from app.platform.settings import Settings

if TYPE_CHECKING:
    from apprise import NotifyBase

TIMEOUT_SECONDS = 5.0
"""For connecting and for each read. A whole delivery may take three times as long."""

_WORTH_RETRYING = (HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.TOO_MANY_REQUESTS)


def checked(settings: Settings, url: str) -> Target:
    """Raises a ValueError unless the host allows the URL and Apprise can use it."""
    target = allowed_target(url, settings.apprise_allow)
    _plugin(target)
    return target


def send(settings: Settings, url: str, title: str, text: str, link: str) -> None:
    try:
        target = allowed_target(url, settings.apprise_allow)
        plugin = _plugin(target)
    except ValueError as error:
        raise DeliveryError(f"{error}.", is_final=True) from None
    from apprise import Apprise, NotifyFormat

    markup = target.service.markup
    title, body = plain(title, markup), f"{plain(text, markup)}\n{link}"
    with Apprise(plugin).notify(
        body, title, body_format=NotifyFormat.TEXT, timeout=3 * TIMEOUT_SECONDS
    ) as result:
        if not result:
            raise _failure(target, " ".join(entry.message for entry in result.logs()))


def plain(text: str, markup: Markup) -> str:
    r"""Text that a service shows as it is. A zero-width space keeps a mention from being one.

    >>> plain("@all [x](y)", Markup.MARKDOWN)
    '@\u200ball \\[x\\](y)'
    """
    if markup is Markup.MARKDOWN:
        text = re.sub(r"[\\*_~`|>#\[\]]", r"\\\g<0>", text)
    return text if markup is Markup.NONE else re.sub("[@<]", "\\g<0>\N{ZERO WIDTH SPACE}", text)


def _plugin(target: Target) -> "NotifyBase":
    # Imported late: most clubs never use it, and it is slow to load.
    from apprise import Apprise, AppriseAsset

    asset = AppriseAsset(
        app_id="Hexpost",
        http_redirects=False,
        allow_templates=False,
        interpret_emojis=False,
        image_url_mask="",
        image_url_logo="",
    )
    options = f"cto={TIMEOUT_SECONDS}&rto={TIMEOUT_SECONDS}&{target.service.forced}".rstrip("&")
    plugin = Apprise.instantiate(f"{target.url}{'&' if '?' in target.url else '?'}{options}", asset)
    if plugin is None or not _is_aimed_as_allowed(plugin, target):
        example = target.origin + target.service.rest
        raise ValueError(f"A URL for {target.service.title} looks like {example}")
    return plugin


def _is_aimed_as_allowed(plugin: "NotifyBase", target: Target) -> bool:
    """Apprise parses the URL for itself, and must find a recipient on the server that we did."""
    server = f"{plugin.host}:{plugin.port}" if plugin.port else plugin.host
    has_recipient = all(getattr(plugin, name, True) for name in ("topics", "rooms"))
    return has_recipient and (target.service.home or server.lower() == target.server)


def _failure(target: Target, log: str) -> DeliveryError:
    """Apprise gives the HTTP status only in its log, and ntfy adds two digits of its own."""
    title, found = target.service.title, re.search(r"error=([1-5][0-9]{2})", log)
    if found is None:
        return DeliveryError(f"{title} could not be reached.", is_final=False)
    status = int(found[1])
    is_final = status < HTTPStatus.INTERNAL_SERVER_ERROR and status not in _WORTH_RETRYING
    verb = "refused the notice" if is_final else "could not take the notice"
    return DeliveryError(f"{title} {verb}, with HTTP status {status}.", is_final=is_final)
