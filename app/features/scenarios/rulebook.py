"""A rulebook as HTML: Markdown, with each `{{name}}` line replaced by the game's own chart."""

import re
from itertools import pairwise
from string import punctuation
from typing import NamedTuple

from markdown_it import MarkdownIt
from markupsafe import Markup

from rules.core.game import Game
from rules.core.ruleset import Chart

_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")
# A wide table scrolls sideways, which the keyboard can do only in something that takes the focus.
_SCROLLING = '<div class="scroll" tabindex="0" role="group" aria-label="Table">'
_MARKDOWN.add_render_rule("table_open", lambda *_: f"{_SCROLLING}<table>")
_MARKDOWN.add_render_rule("table_close", lambda *_: "</table></div>")
_CHART = re.compile(r"^\{\{(\w+)\}\}$", re.MULTILINE)
_NUMBERED = re.compile(r"(\d+(?:\.\d+)?)\.? ")
# Markdown drops a backslash only before ASCII punctuation, and reads no other sign as markup.
_PUNCTUATION = re.compile(f"([{re.escape(punctuation)}])")


class Section(NamedTuple):
    anchor: str
    title: str


class Rulebook(NamedTuple):
    html: Markup
    sections: list[Section]


def render_rulebook(source: str, game: Game) -> Rulebook:
    """Each numbered heading gets an anchor such as `rule-4.2`."""
    charts = game.ruleset.charts(game.position)
    tokens = _MARKDOWN.parse(_CHART.sub(lambda match: _table(charts[match[1]]), source))
    sections = []
    for token, following in pairwise(tokens):
        if token.type == "heading_open" and (number := _NUMBERED.match(following.content)):
            anchor = f"rule-{number[1]}"
            token.attrSet("id", anchor)
            if token.tag == "h2":
                sections.append(Section(anchor, following.content))
    html = _MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {})
    return Rulebook(Markup(html), sections)  # noqa: S704 - rendered with raw HTML off


def _table(chart: Chart) -> str:
    """An imported game brings its own names, so no cell may be read as Markdown."""

    def line(cells: list[str]) -> str:
        return f"| {' | '.join(cells)} |"

    def escaped(cell: str) -> str:
        return _PUNCTUATION.sub(r"\\\1", " ".join(cell.split()))

    header, *rows = (line([escaped(cell) for cell in row]) for row in (chart.header, *chart.rows))
    return "\n".join([header, line(["---"] * len(chart.header)), *rows])
