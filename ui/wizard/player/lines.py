"""What the right-hand panel tells the wizard's player."""

from collections.abc import Sequence
from itertools import zip_longest

from referee.base.text import local_name, number, tr, words
from referee.wizard import alike, chronicle, combat, monsters, parties, price_list, raids
from referee.wizard.catalogue import MonsterKind
from referee.wizard.combat import Clash
from referee.wizard.places import from_key, where
from referee.wizard.state import Fighter, WizardState
from referee.wizard.views import Replay, WizardsView
from ui.wizard import wording
from ui.wizard.player.placard import Cell, Line

_MOST_ROWS = 8
_GAP = Cell("", 0.35)


def lines_for(seen: WizardsView) -> list[Line]:
    known = seen.known
    if seen.replay:
        return _replay(seen.replay)
    if known.phase == "over":
        verdict = _prompt(str(chronicle.verdict(known)), "", "good" if known.ending == "won" else "foe")
        return [verdict, _heading(tr("action.chronicle")), *(_prose(str(line)) for line in chronicle.lines(known))]
    if known.phase == "intervention" and (known.fights() or raids.at_the_core(known)):
        return [*_question(known), *_monster_list(known), *_whereabouts(known)]
    opening = [_prose(str(chronicle.opening(known)), "accent")] if known.turn == 1 else []
    return [*opening, *_whereabouts(known), *_next_party(seen), *_prices(known), *_monster_list(known)]


def _heading(title: str, *more: Cell) -> Line:
    return Line((Cell(title.upper(), 2, colour="dim"), *more), "heading")


def _prose(told: str, colour: str = "text") -> Line:
    return Line((Cell(told, colour=colour),), "prose")


def _prompt(question: str, answers: str, colour: str = "accent") -> Line:
    return Line((Cell(question, colour=colour), Cell(answers)), "prompt")


def _replay(replay: Replay) -> list[Line]:
    moment = wording.moment(replay.turn, replay.round)
    return [_prompt(tr("playback.title"), moment), *(_prose(str(line)) for line in replay.lines)]


def _question(known: WizardState) -> list[Line]:
    answers = [(tr("tool.teleport"), known.rules.teleport_price), *price_list.spells(known)]
    offers = [f"{words(what)} {words(price)}".replace(" ", "\u00a0") for what, price in answers]
    lines = [_prompt(tr("player.question"), " · ".join([tr("tool.summon"), *offers]))]
    for party in raids.at_the_core(known) if known.stage == "thefts" else ():
        lines.append(_prose(tr("player.at_core", party=party.name, place=where(party.at)), "foe"))
    if combat.wizard_in_danger(known):
        lines.append(_prose(tr("combat.wizard_would_die"), "foe"))
    for place in sorted(known.fights(), key=lambda place: place != known.wizard.at):
        lines += _pad(known, combat.clash(known, place))
    return lines


def _pad(known: WizardState, fight: Clash) -> list[Line]:
    """A row for each kind and state, so that a large fight is as easy to read as a small one."""

    def row(*texts: str, colour: str = "text", last: str | None = None) -> tuple[Cell, ...]:
        figures = (Cell(part, 0.75, True, colour) for part in texts[1:-1])
        return Cell(texts[0], 3.1, colour=colour), *figures, Cell(texts[-1], 2.7, True, last or colour)

    columns = (tr("stat.st"), tr("stat.hp"), tr("player.dp"), tr("player.if_nothing"))
    lines = [Line(row(tr("combat.pad_of", place=where(fight.place)).upper(), *columns, colour="dim"), "heading")]
    attackers = words(tuple(party.name for party in known.parties.values() if party.at == fight.place))
    for side, title, colour in ((fight.dungeon, tr("side.dungeon"), "friend"), (fight.adventurers, attackers, "foe")):
        quotient = tr("combat.quotient", total=side.total_dp, among=side.enemies, each=side.average)
        average = Cell(tr("player.average", quotient=quotient), 4.6, True, colour)
        lines.append(Line((Cell(title, 3.4, colour=colour), average), "bold"))
        groups = alike.twins(side.units)
        for group in groups[:_MOST_ROWS]:
            unit, index, after = group[0], side.units.index(group[0]), fight.hp_after(group[0])
            figures = map(number, (side.st[index], unit.life, side.dp[index]))
            outcome = f"{unit.life} → {after}" if after else tr("dungeon.is_defeated")
            lines.append(
                Line(
                    row(
                        words(alike.counted(group, by_name=side is fight.dungeon)),
                        *figures,
                        outcome,
                        last="text" if after else "foe",
                    )
                )
            )
        if rest := [unit for group in groups[_MOST_ROWS:] for unit in group]:
            falling = sum(not fight.hp_after(unit) for unit in rest)
            lines.append(_prose(tr("player.more", count=len(rest), falling=falling), "dim"))
        if side.modifier:
            lines.append(Line(row(tr("word.modifier"), "", "", number(side.modifier, True), "", colour="dim")))
    cast = [_prose(tr("player.cast", spells=fight.spells), "override")] if fight.spells else []
    return lines + cast


def _whereabouts(known: WizardState) -> list[Line]:
    def row(who: str, detail: str, place: str, colour: str = "text") -> Line:
        return Line((Cell(who, 3.6, colour=colour), Cell(detail, 3, True, "dim"), Cell(place, 1.4, True, "dim")))

    def life(units: Sequence[Fighter]) -> str:
        return tr("player.life", hp=sum(unit.life for unit in units), mhp=sum(unit.max_life for unit in units))

    lines = [_heading(tr("player.in_dungeon"))]
    for party in known.parties.values():
        size = tr("player.party", size=len(known.members(party)), rank=party.rank)
        lines.append(row(local_name(party.name), size, str(where(party.at)), "foe"))
    if known.wizard.at[0] <= known.depth:
        might = f"{tr('stat.st')} {number(known.wizard.value('st'))} · {life([known.wizard])}"
        lines.append(row(local_name(known.wizard.name), might, str(where(known.wizard.at)), "friend"))
    for group in alike.grouped(unit for unit in known.units.values() if unit.role == "monster" and unit.standing):
        places = sorted({unit.at for unit in group})
        if len(places) == 1:
            lines.append(row(words(alike.counted(group)), life(group), str(where(places[0]))))
        else:
            spread = words(tuple(map(where, places)))
            lines.append(Line((Cell(words(alike.counted(group)), 3.6), Cell(spread, 4.4, True, "dim"))))
    for at, trap in [(at, tile) for at, tile in known.tiles.items() if tile.worn][:_MOST_ROWS]:
        state = tr("player.worn", strength=trap.strength, price=trap.worn * known.rules.repair_price)
        lines.append(row(words(trap.label), state, str(where(from_key(at))), "accent"))
    if spoils := sum(term.amount or 0 for term in monsters.spoils(known)):
        lines.append(_prose(tr("dungeon.claim", mana=spoils), "good"))
    return lines


def _next_party(seen: WizardsView) -> list[Line]:
    known = seen.known
    if not seen.has_core:
        return [_prose(tr("wizard.without_core"), "dim")] if known.turn > 1 else []
    return [_prose(str(parties.next_party(known, seen.next_party)), "dim")]


def _prices(known: WizardState) -> list[Line]:
    def paired(prices: price_list.Prices) -> list[Line]:
        return _in_two_columns(
            [(Cell(words(what), 2.5), Cell(words(price), 1.5, True, "friend")) for what, price in prices]
        )

    lines = [_heading(tr("player.prices")), *paired(price_list.building(known) + price_list.spells(known))]
    if lessons := price_list.lessons(known):
        lines += [_heading(tr("study.title")), *paired(lessons)]
    return lines


def _monster_list(known: WizardState) -> list[Line]:
    kinds = [kind for kind in known.kinds_of(MonsterKind) if monsters.can_summon(known, kind)]
    entries = [
        (
            Cell(local_name(kind.name), 2.1),
            Cell(f"{kind.st}/{kind.mhp}", 1.15, True, "dim"),
            Cell(number(kind.price), 0.75, True, "friend"),
        )
        for kind in kinds
    ]
    columns = Cell(tr("player.monster_columns"), 2, True, "dim")
    return [_heading(tr("player.monsters"), columns), *_in_two_columns(entries)]


def _in_two_columns(entries: Sequence[tuple[Cell, ...]]) -> list[Line]:
    half = (len(entries) + 1) // 2
    return [
        Line((*left, _GAP, *(right or (Cell("", 4),)))) for left, right in zip_longest(entries[:half], entries[half:])
    ]
