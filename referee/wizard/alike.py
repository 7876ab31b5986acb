"""Like units as one row and one phrase."""

from collections import defaultdict
from collections.abc import Iterable

from referee.base.text import Text, text
from referee.wizard.state import Fighter

# Up to so many of a kind are called by their names.
_NAMED = 2


def grouped(units: Iterable[Fighter]) -> list[list[Fighter]]:
    groups: defaultdict[tuple[str, str], list[Fighter]] = defaultdict(list)
    for unit in units:
        groups[unit.side, unit.stem].append(unit)
    return list(groups.values())


def twins(units: Iterable[Fighter]) -> list[list[Fighter]]:
    """Like units that also have the same ST and HP, and so share a line of a calculation."""
    groups: defaultdict[tuple[str, str, float, int, str], list[Fighter]] = defaultdict(list)
    for unit in units:
        groups[unit.side, unit.stem, unit.value("st"), unit.life, unit.trait].append(unit)
    return list(groups.values())


def counted(group: list[Fighter], by_name: bool = True) -> Text | str:
    """`Orc 3` or just `Orc` for one, and `Orc × 5` for several."""
    if len(group) == 1:
        return group[0].name if by_name else group[0].stem
    return text("wizard.counted", name=group[0].stem, count=len(group))


def told_apart(group: list[Fighter]) -> list[list[Fighter]]:
    """A few like units are told of one by one, and more as one."""
    return [group] if len(group) > _NAMED else [[unit] for unit in group]


def phrase(units: Iterable[Fighter]) -> tuple[Text | str, ...]:
    return tuple(counted(part) for group in grouped(units) for part in told_apart(group))
