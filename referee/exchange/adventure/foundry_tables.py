"""A roll table as Foundry VTT exports it."""

import re
from typing import Any

from bs4 import BeautifulSoup

from referee.exchange.adventure import dice_tables
from referee.exchange.source_file import Foreign


class _Result(Foreign):
    range: tuple[int, int]
    # Up to version 12 a result has a text, and later a name and a description.
    text: str | None = None
    name: str | None = None
    description: str | None = None


class _Table(Foreign):
    name: str | None = None
    formula: str | None = None
    results: list[_Result]


def read(document: dict[str, Any], name: str) -> dice_tables.Found:
    table = _Table.read(document)
    rows = [["{}-{}".format(*result.range), _worded(result)] for result in table.results]
    return dice_tables.from_cells(table.name or name, [[(table.formula or "roll").replace(" ", ""), ""], *rows])


def _worded(result: _Result) -> str:
    """Without Foundry's markup: HTML, links such as `@UUID[…]{Dagger}` and rolls such as `[[/r 2d6]]`."""
    written = ": ".join(filter(None, (result.name, result.text or result.description)))
    written = re.sub(r"@\w+\[[^\]]*\]\{([^}]*)\}", r"\1", re.sub(r"\[\[(?:/\w+ )?([^\]]*)\]\]", r"\1", written))
    return " ".join(BeautifulSoup(f"<p>{written}</p>", "html.parser").get_text(" ").split())
