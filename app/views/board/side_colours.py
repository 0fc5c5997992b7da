"""Shades of a side's colour that show on paper and on the map, however pale that colour is."""

from collections.abc import Sequence

_LIGHTEST = 1.05 / 4.5 - 0.05
"""The luminance at which a colour has a contrast of 4.5 with white, as WCAG asks of text."""
_GREY_KEPT = 0.55
_CHROMA_GAIN = 2.3
_MOST_CHROMA_ADDED = 32


def line_colour(fill: str) -> str:
    """For bars and borders: the fill itself, unless it is too pale."""
    return _dark_enough(bytes.fromhex(fill[1:]))


def mark_colour(fill: str) -> str:
    """For arrows and plates. It is purer than the fill, to stand out from the side's counters."""
    channels = bytes.fromhex(fill[1:])
    grey, chroma = min(channels), max(channels) - min(channels)
    gain = min(_CHROMA_GAIN, 1 + _MOST_CHROMA_ADDED / max(1, chroma))
    return _dark_enough([min(255, grey * _GREY_KEPT + (x - grey) * gain) for x in channels])


def _dark_enough(channels: Sequence[float]) -> str:
    shade = bytes(map(round, channels))
    while _luminance(shade) > _LIGHTEST:
        shade = bytes(int(x * 0.97) for x in shade)
    return f"#{shade.hex()}"


def _luminance(shade: bytes) -> float:
    red, green, blue = (
        x / 12.92 if x <= 0.04045 else float(((x + 0.055) / 1.055) ** 2.4)
        for x in (channel / 255 for channel in shade)
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue
