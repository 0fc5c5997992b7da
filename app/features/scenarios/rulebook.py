"""A rulebook as HTML: Markdown, with each `{{name}}` line replaced by the game's own chart."""

import re
from collections.abc import Container, Iterator, Mapping, Sequence
from itertools import pairwise
from string import punctuation
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.renderer import RendererHTML
from markdown_it.token import Token
from markupsafe import Markup

from app.features.scenarios.references import IN_CHARTS, IN_PROSE, anchor_of, link_references
from rules.core.game import Game
from rules.core.ruleset import Chart

_COMBAT_CHART = "combat"
_RULE_COLUMN = "Rule"
_CHART = re.compile(r"\{\{(\w+)\}\}")
_NUMBERED = re.compile(r"(\d+(?:\.\d+)?)\.? ")
# Markdown drops a backslash only before ASCII punctuation, and reads no other sign as markup.
_PUNCTUATION = re.compile(f"([{re.escape(punctuation)}])")


def _scrolling_table(renderer: RendererHTML, tokens: Sequence[Token], at: int, *_: object) -> str:
    """A wide table scrolls sideways, which the keyboard can do only in what takes the focus."""
    attributes = renderer.renderAttrs(tokens[at])
    return f'<div class="scroll" tabindex="0" role="group"{attributes}><table>'


_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")
_MARKDOWN.add_render_rule("table_open", _scrolling_table)
_MARKDOWN.add_render_rule("table_close", lambda *_: "</table></div>")


class Entry(NamedTuple):
    anchor: str
    title: str


class Rulebook(NamedTuple):
    html: Markup
    sections: list[Entry]
    charts: list[Entry]


def render_rulebook(source: str, game: Game) -> Rulebook:
    """Each numbered heading gets an anchor such as `rule-4.2`, and references link to those."""
    tokens = _MARKDOWN.parse(source)
    anchors, sections = set(), []
    for token, following in pairwise(tokens):
        if token.type == "heading_open" and (number := _NUMBERED.match(following.content)):
            anchor = anchor_of(number[1])
            anchors.add(anchor)
            token.attrSet("id", anchor)
            if token.tag == "h2":
                sections.append(Entry(anchor, following.content))
    for token, following in pairwise(tokens):
        if following.type == "inline" and token.type != "heading_open":
            link_references(following, IN_PROSE, anchors)
    tokens = list(_with_charts(tokens, game.ruleset.charts(game.position), anchors))
    charts = _index_tables(tokens)
    html = _MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {})
    return Rulebook(Markup(html), sections, charts)  # noqa: S704 - rendered with raw HTML off


def _with_charts(
    tokens: list[Token], charts: Mapping[str, Chart], anchors: Container[str]
) -> Iterator[Token]:
    """A chart takes the place of the paragraph that names it: its opening, its text and its end."""
    done = 0
    for at, token in enumerate(tokens):
        if token.type == "inline" and (name := _CHART.fullmatch(token.content)):
            table = _MARKDOWN.parse(_table(charts[name[1]], anchors))
            table[0].meta["chart"] = name[1]
            for cell in table:
                if cell.type == "inline":
                    link_references(cell, IN_CHARTS, anchors)
            yield from tokens[done : at - 1]
            yield from table
            done = at + 2
    yield from tokens[done:]


def _index_tables(tokens: list[Token]) -> list[Entry]:
    """The combat table, and then the other tables by the headings that they stand under."""
    combat: list[Entry] = []
    others: dict[str, Entry] = {}
    heading, count = "Table", 0
    for token, following in pairwise(tokens):
        if token.type == "heading_open":
            heading = following.content.rstrip(" †")
        elif token.type == "table_open":
            count += 1
            if token.meta.get("chart") == _COMBAT_CHART:
                entry = Entry("combat-table", "Combat table")
                combat.append(entry)
                token.attrSet("id", entry.anchor)
            else:
                entry = others.setdefault(heading, Entry(f"table-{count}", heading))
                token.attrSet("id", f"table-{count}")
            token.attrSet("data-chart", entry.anchor)
            token.attrSet("aria-label", entry.title)
    return [*combat, *others.values()]


def _table(chart: Chart, anchors: Container[str]) -> str:
    """An imported game brings its own names, so no cell may be read as Markdown."""

    def line(cells: list[str]) -> str:
        return f"| {' | '.join(cells)} |"

    def written(cell: str, column: str) -> str:
        if column == _RULE_COLUMN and anchor_of(cell) in anchors:
            return f"[{cell}](#{anchor_of(cell)})"
        return _PUNCTUATION.sub(r"\\\1", " ".join(cell.split()))

    header, *rows = (
        line(list(map(written, row, chart.header))) for row in (chart.header, *chart.rows)
    )
    return "\n".join([header, line(["---"] * len(chart.header)), *rows])
