"""Markdown and plain text as sections, with the markup taken out of their words."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import groupby, pairwise
from typing import TYPE_CHECKING
from urllib.parse import unquote

from rules.errors import Refusal
from rules.uploads.rows import Document, Row, Section, make_row

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_RULED = re.compile(r"(?=.*[-=]{3}|.*\|)[-=+|:_*~\s]*$")
_SIGNS = re.compile(r"[ >]*\||#{1,6} |---$")
_ASIDE = re.compile(r"\^[\w-]+$|//|\{[%:].*\}$|\[!\w+\][-+]?$|</?\w+( [^<>]*)?>$")
_HIDDEN = re.compile(r"\A---\n[\w-]+:.*?\n---$|<!--.*?(?:-->|\Z)|%%.*?%%", re.S | re.M)
_MARKUP = re.compile(r"[*_`\[\\&<]")
_TAG = re.compile(r"</?(?:br|p|b|i|u|em|strong|span|a|div|ul|ol|li|su[bp])(?:[ /][^<>]*)?>", re.I)
_ALIASED = re.compile(r"(?<!dice: )!?\[\[[^\[\]|]*\|([^\[\]]*)\]\]")
_ROLLER = re.compile(r"dice[-+\w]*: *(?:\[\[([^\[\]|]*)|\[[^\[\]]*\]\(([^()]*)|([^|]*))")
# A pipe within [[a link|and its words]] parts no cells.
_PIPE = re.compile(r"(?<!\\)\|(?![^\[\]|]*\]\])")
_BOLD_LINE = re.compile(r"(\*\*|__)[^*_]+\1:?")
# The parser's time goes by these, and by the length of the text that they are in.
_MOST_MARKS = 400_000
_LONGEST_PARSED = 8_000


@cache
def _parsers() -> tuple["MarkdownIt", "MarkdownIt"]:
    """Give one for blocks, and one for words, which most cells do not need."""
    from markdown_it import MarkdownIt

    # Its table rule drops surplus cells in silence and keeps three tokens a cell, so it stays off.
    blocks = MarkdownIt("commonmark", {"html": False}).disable(["inline", "code", "reference"])
    return blocks, MarkdownIt("commonmark", {"html": False, "maxNesting": 4})


def is_marked_up(lines: list[str]) -> bool:
    """Tell whether there is a Markdown table, front matter or more than one heading."""
    signs = sum(bool(_SIGNS.match(line)) for line in lines)
    return signs > 1 or any("|" in line and "-" in line and _RULED.match(line) for line in lines)


def read(lines: list[str]) -> Document:
    text = "\n".join(lines)
    if len(_MARKUP.findall(text)) > _MOST_MARKS:
        raise Refusal("That file has too much formatting to read. Save it as CSV.")
    document = Document()
    shown = _HIDDEN.sub(lambda hidden: "\n" * hidden[0].count("\n"), text).split("\n")
    headings: dict[int, Row] = {}
    waiting: list[Row] = []
    for level, row in _lines(shown):
        if level:
            document.sections += _sections(waiting, list(headings.values()))
            headings = {n: above for n, above in headings.items() if n < level} | {level: row}
            document.headings.append(row)
            waiting = []
        else:
            waiting.append(row)
    document.sections += _sections(waiting, list(headings.values()))
    seen = {row.number for part in document.sections for row in part.rows}
    seen |= {row.number for row in document.headings}
    for number, line in enumerate(lines, 1):
        if number not in seen and line.strip(" >\t") and not _RULED.match(line.lstrip("> ")):
            document.asides.append(Row(number, (line.strip(),)))
    return document


def _lines(lines: list[str]) -> Iterator[tuple[int, Row]]:
    """Give each heading with its level, and each line of a paragraph or list with level 0."""
    tokens = _parsers()[0].parse("\n".join(lines))
    # A fence round the whole file is how a table is pasted in a chat.
    if len(tokens) == 1 and tokens[0].type == "fence":
        lines = ["" if line.lstrip().startswith(("```", "~~~")) else line for line in lines]
        tokens = _parsers()[0].parse("\n".join(lines))
    for opening, token in pairwise(tokens):
        if token.type != "inline" or not token.map:
            continue
        start, end = token.map
        is_heading = opening.type == "heading_open" and end == start + 1
        if is_heading and (opening.markup[0] == "#" or "|" not in token.content):
            yield int(opening.tag[1]), Row(start + 1, (plain(token.content),))
            continue
        if not opening.level and _BOLD_LINE.fullmatch(token.content):
            yield 7, Row(start + 1, (plain(token.content),))
            continue
        for number in range(start, end):
            line = re.sub(r"^(?: *>(?!=) ?)+", "", lines[number]).rstrip()
            if line and not _ASIDE.match(line.strip()):
                yield 0, Row(number + 1, (line,))


def _sections(lines: list[Row], headings: list[Row]) -> Iterator[Section]:
    """Part the lines under one heading into tables and text. A blank line ends a table."""

    def block(item: tuple[int, Row]) -> int | None:
        n, line = item
        return line.number - n if _PIPE.search(line.cells[0]) else None

    text: list[Row] = []
    for piped, items in groupby(enumerate(lines), block):
        run = [line for _, line in items]
        ruled = [bool(_RULED.match(line.cells[0])) for line in run]
        kept = [line for line, is_ruled in zip(run, ruled, strict=True) if not is_ruled]
        if piped is None or not (len(run) > 1 or run[0].cells[0].lstrip().startswith("|")):
            text += [_plain_line(line) for line in kept]
            continue
        if text:
            yield Section("lines", headings, text)
            text = []
        if rows := [row for row in map(_cells, kept) if row.cells]:
            yield Section("table" if ruled[:2] == [False, True] else "cells", headings, rows, "|")
    if text:
        yield Section("lines", headings, text)


def _plain_line(line: Row) -> Row:
    """Keep a space for an indent, which tells a list's details from its entries."""
    source = line.cells[0]
    return Row(line.number, (" " * source[0].isspace() + plain(source.strip()),))


def _cells(line: Row) -> Row:
    cells = _PIPE.split(line.cells[0].strip().removeprefix("|"))
    return make_row(line.number, (plain(cell.strip().replace(r"\|", "|")) for cell in cells))


def plain(text: str) -> str:
    """Leave only the words, the dice, and links to other tables as [[Name]]."""
    if not _MARKUP.search(text) or len(text) > _LONGEST_PARSED:
        return text
    (line,) = _parsers()[1].parseInline(_TAG.sub(" ", _ALIASED.sub(r"\1", text)))
    words = [
        _code(token.content) if token.type == "code_inline" else token.content
        for token in line.children or ()
    ]
    return " ".join("".join(words).split())


def _code(text: str) -> str:
    """Read what Obsidian's dice roller is given: dice, or a link to a table."""
    if not (match := _ROLLER.match(text)):
        return text
    if link := match[1] or match[2]:
        page, mark, part = unquote(link).partition("#")
        return f"[[{page.rpartition('/')[2].removesuffix('.md')}{mark}{part.lstrip('^')}]]"
    return match[3] or ""
