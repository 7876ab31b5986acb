"""Money. All of it is counted in copper."""

import re

from referee.base.errors import Malformed
from referee.base.text import Text, read_number, text

COINS = {"gold": 100, "silver": 10, "copper": 1}
_SPELLINGS = {
    "gold": ("gold", "gm", "gp", "g", "goldmünze", "goldmünzen", "goldstück", "goldstücke"),
    "silver": ("silver", "silber", "sm", "sp", "s", "silbermünze", "silbermünzen", "silberstück", "silberstücke"),
    "copper": ("copper", "kupfer", "km", "cp", "c", "k", "kupfermünze", "kupfermünzen", "kupferstück", "kupferstücke"),
}
COPPER_IN = {spelling: COINS[coin] for coin, spellings in _SPELLINGS.items() for spelling in spellings}
_SUM = re.compile(r"\s*([0-9][0-9.,]{0,20})\s*([^\W\d]+)(?:\s+(?:pieces?|coins?))?\s*(?:,|and\b|und\b)?", re.IGNORECASE)


def in_coins(copper: int) -> Text:
    """Such as `14 gold 3 silver`."""
    counts = {"gold": copper // 100, "silver": copper // 10 % 10, "copper": copper % 10}
    parts = tuple(text(f"money.{coin}", count=count) for coin, count in counts.items() if count)
    return text("money.sum", parts=parts or (text("money.gold", count=0),))


def read(written: str) -> int | None:
    """The copper in `12 gold`, `8.5 gold` or `2GM 6SM`. None if it is no sum of money."""
    copper, at = 0.0, 0
    while found := _SUM.match(written, at):
        # As the German book prints thousands.
        thousands = re.fullmatch(r"[1-9][0-9]{0,2}(\.[0-9]{3})+", found[1])
        count = read_number(found[1].replace(".", "") if thousands else found[1])
        if count is None or found[2].casefold() not in COPPER_IN:
            return None
        copper, at = copper + count * COPPER_IN[found[2].casefold()], found.end()
    is_whole = abs(copper - round(copper)) < 1e-6
    return round(copper) if at and at == len(written) and is_whole else None


def typed(written: str) -> int:
    """For a field that takes only money, where a bare number is gold."""
    copper = read(written.strip() if read_number(written) is None else f"{written.strip()} gold")
    if copper is None:
        raise Malformed("pack.no_money", typed=written[:60])
    return copper
