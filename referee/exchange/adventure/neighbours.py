"""The pictures and stat blocks that an adventure links to. Only files in or below its own folder are read."""

import re
from pathlib import Path, PurePosixPath
from urllib.parse import quote

from referee.base import limits
from referee.base.errors import FileProblem, Malformed, RefereeError
from referee.base.progress import Progress
from referee.base.text import text
from referee.exchange import pictures, source_file
from referee.exchange.adventure import reading
from referee.exchange.adventure.reading import Adventure
from referee.exchange.maps.read_map import ReadMap

# A scheme such as https: or file:, a drive, or another computer.
_ELSEWHERE = re.compile(r"[a-zA-Z][\w+.-]*:|[/\\]{2}")
# How much of the work is done once the maps have been read.
_MAPS_SHARE = 0.9
_PICTURE_WORDS = re.compile(r"(?i)(karte|map|plan|bild|image|picture)?")


def inside(folder: Path, target: str) -> Path:
    """The file that a link means. `..` is dealt with first, so that nothing outside is even looked at."""
    parts: list[str] = []
    written = target.partition("#")[0].partition("?")[0].replace("\\", "/")
    for part in PurePosixPath(written.lstrip("/")).parts:
        if _ELSEWHERE.match(target) or ":" in part or "\0" in part or (part == ".." and not parts):
            raise FileProblem("adventure.outside")
        parts = parts[:-1] if part == ".." else [*parts, part]
    try:
        path = folder.joinpath(*parts).resolve()
        if not path.is_relative_to(folder.resolve()):
            raise FileProblem("adventure.outside")
        if path.is_file():
            return path
    except (OSError, RuntimeError):
        pass
    raise FileProblem("adventure.missing")


def add_maps(adventure: Adventure, folder: Path | None, progress: Progress) -> None:
    """A picture that cannot be had is a remark."""
    read: dict[Path, int] = {}
    budget = limits.MAP_BYTES
    for index, link in enumerate(progress.through(adventure.pictures, len(adventure.pictures), _MAPS_SHARE)):
        try:
            if folder is None:
                raise FileProblem("adventure.missing")
            if len(read) >= limits.ADVENTURE_FILES:
                raise Malformed("adventure.too_many_files", limit=limits.ADVENTURE_FILES)
            path = inside(folder, link.target)
            if path not in read:
                data = source_file.read_bytes(path, budget)
                budget -= len(data)
                label = path.stem if _PICTURE_WORDS.fullmatch(link.label.strip()) else link.label
                name = " ".join(label.encode(errors="replace").decode().split())[: limits.NAME_LENGTH] or "Map"
                adventure.add_map(index, _as_map(data, name, adventure.printed_keys))
                read[path] = index
            adventure.maps[index] = adventure.maps[read[path]]
        except RefereeError as error:
            adventure.remarks.append(text("adventure.left_out", name=link.target[:120], cause=error.text))


def _as_map(data: bytes, name: str, keys: list[str]) -> ReadMap:
    from referee.exchange.maps import keyed_map

    return keyed_map.read(pictures.for_map(data), name, keys)


def add_stat_blocks(adventure: Adventure, own: Path) -> None:
    """Most links lead to pages of the rulebook, so one that leads nowhere is no remark."""
    targets = dict.fromkeys(link.target for link in adventure.links if re.search(r"(?i)\.md(#.*)?$", link.target))
    files, budget = {own.resolve()}, limits.ADVENTURE_BYTES
    for target in targets:
        try:
            path = inside(own.parent, target)
        except FileProblem:
            continue
        if path in files or len(files) > limits.ADVENTURE_FILES:
            continue
        files.add(path)
        try:
            data = source_file.read_bytes(path, budget)
            budget -= len(data)
            beside = reading.pasted_text(source_file.decoded(data), path.stem)
        except RefereeError as error:
            adventure.remarks.append(text("adventure.left_out", name=target[:120], cause=error.text))
            continue
        if not any(section.room.key for section in beside.sections):
            adventure.creatures += beside.creatures
            adventure.tables += beside.tables
            adventure.remarks += beside.remarks
            if len(beside.creatures) == 1:
                _relink(adventure, target, beside.creatures[0].name)


def _relink(adventure: Adventure, target: str, name: str) -> None:
    """A link finds its creature by the name of the page, which need not have been the creature's."""
    old = re.compile(rf"\]\(<?(?:{re.escape(target)}|{re.escape(quote(target))})>?\)")
    for section in adventure.sections:
        section.room = section.room.edited(
            {"text": old.sub(f"]({quote(name, safe='')}.md)", section.room.text)[: limits.ROOM_TEXT]}
        )
