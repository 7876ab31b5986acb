"""The typed commands for rooms, treasure and dice tables."""

from referee.console.patterns import Pattern
from referee.console.patterns import Slot as Reader

SLOTS: dict[str, Reader] = {}

PATTERNS: list[Pattern] = []
