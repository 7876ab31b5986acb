"""The journal as Markdown or HTML."""

import html
from collections.abc import Callable, Sequence

from referee.base.markdown import inert
from referee.base.text import Text, tr
from referee.campaign.journal import Evening, Line
from referee.exchange.logs import html_page


def as_markdown(title: str, evenings: Sequence[Evening], standing: Sequence[Text]) -> bytes:
    lines = [f"# {inert(title)}"]
    for evening in evenings:
        lines += ["", f"## {inert(str(evening.heading))}", "", *map(_markdown_line, evening.lines)]
    if standing:
        lines += ["", f"## {tr('journal.standing')}", "", inert(_sentences(standing))]
    return "\n".join((*lines, "")).encode()


def as_html(title: str, evenings: Sequence[Evening], standing: Sequence[Text]) -> bytes:
    lines = []
    for evening in evenings:
        lines += [f"<h2>{html.escape(str(evening.heading))}</h2>", "<ul>", *map(_html_line, evening.lines), "</ul>"]
    if standing:
        lines += [f"<h2>{tr('journal.standing')}</h2>", f"<p>{html.escape(_sentences(standing))}</p>"]
    return html_page(title, lines)


def as_passage(evening: Evening, standing: Sequence[Text]) -> str:
    """One evening for the players' screen, in Markdown."""
    story = (f"- {inert(str(line.whole))}" for line in evening.lines)
    return "\n".join((*story, "", inert(_sentences(standing))))


Writer = Callable[[str, Sequence[Evening], Sequence[Text]], bytes]
WRITERS: dict[str, Writer] = {".md": as_markdown, ".html": as_html}


def _markdown_line(line: Line) -> str:
    time = f"*{inert(str(line.time))}* " if line.time else ""
    place = f"**{inert(str(line.place))}** " if line.place else ""
    return f"- {time}{place}{inert(str(line.text))}"


def _html_line(line: Line) -> str:
    time = f'<span class="quiet">{html.escape(str(line.time))}</span> ' if line.time else ""
    place = f"<b>{html.escape(str(line.place))}</b> " if line.place else ""
    return f'<li class="{line.kind}">{time}{place}{html.escape(str(line.text))}</li>'


def _sentences(parts: Sequence[Text]) -> str:
    return " ".join(map(str, parts))
