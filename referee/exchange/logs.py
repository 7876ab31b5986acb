"""The log as Markdown, HTML or CSV. It has no step numbers or clock times, whose gaps would betray a secret."""

import html
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby

from referee.base.markdown import inert
from referee.base.terms import Term
from referee.base.text import language, number, tr, words
from referee.engine.log import Entry
from referee.exchange import spreadsheets

_STYLE = """
body { font: 16px/1.5 system-ui, sans-serif; max-width: 50rem; margin: 2rem auto; padding: 0 1rem; color: #222 }
h2 { font-size: 1.1rem; border-bottom: 1px solid #ccc }
ul { list-style: none; padding: 0 }
li { margin: .3rem 0; white-space: pre-wrap; overflow-wrap: anywhere }
small { display: block; margin-left: 1.5rem }
small, .quiet, .gm { color: #666 }
.harm, .alert { color: #a12622 }
.good { color: #1d6b35 }
.note { font-style: italic }
"""


def as_markdown(title: str, entries: Iterable[Entry]) -> bytes:
    lines = [f"# {inert(title)}"]
    for stamp, group in _by_stamp(entries):
        lines += ["", f"## {inert(stamp)}", ""] if stamp else [""]
        for entry in group:
            lines.append(f"- {inert(str(entry.text))}")
            if entry.terms:
                lines.append(f"  - {inert(_calculation(entry))}")
    return "\n".join((*lines, "")).encode()


def as_html(title: str, entries: Iterable[Entry]) -> bytes:
    lines = []
    for stamp, group in _by_stamp(entries):
        lines += [f"<h2>{html.escape(stamp)}</h2>", "<ul>"] if stamp else ["<ul>"]
        for entry in group:
            terms = f"<small>{html.escape(_calculation(entry))}</small>" if entry.terms else ""
            lines.append(f'<li class="{entry.tone}">{html.escape(str(entry.text))}{terms}</li>')
        lines.append("</ul>")
    return html_page(title, lines)


def html_page(title: str, body: Iterable[str]) -> bytes:
    head = [
        f'<!DOCTYPE html>\n<html lang="{language()}">\n<head>\n<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{html.escape(title)}</title>\n<style>{_STYLE}</style>\n</head>\n<body>",
        f"<h1>{html.escape(title)}</h1>",
    ]
    return "\n".join((*head, *body, "</body>\n</html>\n")).encode()


def as_csv(title: str, entries: Iterable[Entry]) -> bytes:
    header = [tr("export.time"), tr("export.entry"), tr("export.calculation")]
    return spreadsheets.as_csv([header, *([str(e.stamp or ""), str(e.text), _calculation(e)] for e in entries)])


WRITERS: dict[str, Callable[[str, Iterable[Entry]], bytes]] = {".md": as_markdown, ".html": as_html, ".csv": as_csv}


def _by_stamp(entries: Iterable[Entry]) -> Iterator[tuple[str, Iterator[Entry]]]:
    """What follows the last round of a fight gets a heading too, so that it does not read as part of that round."""
    for index, (stamp, group) in enumerate(groupby(entries, lambda entry: entry.stamp)):
        yield str(stamp) if stamp else tr("export.afterwards") if index else "", group


def _calculation(entry: Entry) -> str:
    return "; ".join(map(_term, entry.terms))


def _term(term: Term) -> str:
    if term.amount is None:
        return words(term.label)
    return f"{words(term.label)} {'= ' if term.result else ''}{number(term.amount, signed=not term.result)}"
