"""What the right-hand panel tells the wizard's player."""

from collections.abc import Sequence
from itertools import zip_longest

from referee.base.terms import total
from referee.base.text import Text, local_name, number, tr, words
from referee.wizard import (
    alike,
    building,
    chronicle,
    monsters,
    price_list,
    raids,
    riches,
    terrain,
    threats,
    traits,
    wording,
)
from referee.wizard.briefing.lines import MOST_ROWS, Cell, Line, heading, prompt, prose
from referee.wizard.briefing.pad import question
from referee.wizard.catalogue import MonsterKind
from referee.wizard.places import from_key, where
from referee.wizard.state import Fighter, Order, Party, WizardState
from referee.wizard.views import Replay, WizardsView

_GAP = Cell("", 0.35)
_TURNS_WITH_ADVICE = (2, 3)
_MARKS = {"ambusher": "¹", "guardian": "²", "regenerates": "³"}


def lines_for(seen: WizardsView) -> list[Line]:
    known = seen.known
    if seen.replay:
        return _replay(seen.replay)
    if known.phase == "over":
        verdict = prompt(str(chronicle.verdict(known)), "", "good" if known.is_won else "foe")
        return [verdict, heading(tr("action.chronicle")), *(prose(str(line)) for line in chronicle.lines(known))]
    if known.phase == "intervention" and (known.fights() or raids.at_the_core(known)):
        return [*question(known), *_monster_list(known), *whereabouts(known)]
    return [*_preface(known), *whereabouts(known), *_next_party(seen), *_prices(known), *_monster_list(known)]


def news_for(seen: WizardsView) -> list[Line]:
    """For his phone, which has the prices on its buttons and the monsters on a page of their own."""
    known = seen.known
    if known.phase == "over":
        return lines_for(seen)
    if known.phase == "intervention" and (known.fights() or raids.at_the_core(known)):
        return question(known)
    return [*_preface(known), *(_party(known, party) for party in known.parties.values()), *_next_party(seen)]


def _preface(known: WizardState) -> list[Line]:
    if known.turn == 1:
        return [prose(str(chronicle.opening(known)), "accent")]
    return [prose(tr("player.advice"), "accent")] if known.turn in _TURNS_WITH_ADVICE else []


def _replay(replay: Replay) -> list[Line]:
    moment = wording.moment(replay.turn, replay.round)
    earlier = (prose(str(line), "dim") for line in replay.earlier)
    return [prompt(tr("playback.title"), moment), *earlier, *(prose(str(line)) for line in replay.lines)]


def _row(who: str, detail: str, place: str, colour: str = "text", detail_colour: str = "dim") -> Line:
    return Line((Cell(who, 3.2, colour=colour), Cell(detail, 3.4, True, detail_colour), Cell(place, 1.4, True, "dim")))


def _life(units: Sequence[Fighter]) -> str:
    return tr("player.life", hp=sum(unit.life for unit in units), mhp=sum(unit.max_life for unit in units))


def whereabouts(known: WizardState) -> list[Line]:
    pace = tr("player.pace", rounds=known.rules.rounds) if known.parties and terrain.core(known) else ""
    lines = [heading(tr("player.in_dungeon"), pace), *(_party(known, party) for party in known.parties.values())]
    if known.wizard.at[0] <= known.depth:
        might = f"{tr('stat.st')} {number(known.wizard.value('st'))} · {_life([known.wizard])}"
        lines.append(_row(local_name(known.wizard.name), might, str(where(known.wizard.at)), "friend"))
    lines += _monsters(known)
    for at, trap in [(at, tile) for at, tile in known.tiles.items() if tile.worn][:MOST_ROWS]:
        state = tr("player.worn", strength=trap.strength, price=building.repair_price(known, trap))
        lines.append(_row(words(trap.label), state, str(where(from_key(at))), "accent"))
    if spoils := total(monsters.spoils(known)):
        lines.append(prose(tr("dungeon.claim", mana=spoils), "good"))
    return lines


def _party(known: WizardState, party: Party) -> Line:
    """It is red if it can reach the core within a turn."""
    steps = threats.steps_to_core(known, party)
    size = tr("player.party", size=len(known.members(party)), rank=party.rank)
    detail = f"{size} · {tr('player.steps', steps=steps)}" if steps else size
    if plight := traits.plight(party):
        detail = f"{size} · {words(plight)}"
    is_near = steps is not None and steps <= known.rules.rounds
    return _row(local_name(party.name), detail, str(where(party.at)), "foe", "foe" if is_near else "dim")


def _monsters(known: WizardState) -> list[Line]:
    """A row for each troop with its orders, or where those are too many, for each kind."""
    living = [unit for unit in known.units.values() if unit.role == "monster" and unit.standing]
    troops = monsters.troops(known, living)
    if len(troops) <= MOST_ROWS:
        return [_row(words(alike.counted(troop)), _doing(troop), str(where(troop[0].at))) for troop in troops]
    spread = [(group, sorted({unit.at for unit in group})) for group in alike.grouped(living)]
    return [
        Line((Cell(words(alike.counted(group)), 3.2), Cell(words(tuple(map(where, places))), 4.8, True, "dim")))
        for group, places in spread
    ]


def _doing(troop: list[Fighter]) -> str:
    order = troop[0].order or Order()
    if order.kind == "hold":
        return _life(troop)
    return f"{_life(troop)} · {tr(f'player.{order.kind}', to=where(order.to or troop[0].at))}"


def _next_party(seen: WizardsView) -> list[Line]:
    known = seen.known
    if not seen.has_core:
        return [prose(tr("wizard.without_core"), "dim")] if known.turn > 1 else []
    lure = [threats.lure(known)] if riches.draws(known) else []
    if known.announced:
        coming = (threats.next_party(known, seen.next_party), *threats.next_roles(known))
        return [prose(" ".join(map(str, coming)), "accent"), *(prose(str(line), "dim") for line in lure)]
    return [prose(" ".join(map(str, (threats.next_party(known, seen.next_party), *lure))), "dim")]


def _price(known: WizardState, price: Text | int, share: float) -> Cell:
    is_too_dear = isinstance(price, int) and price > known.mana
    return Cell(words(price), share, True, "dim" if is_too_dear else "friend")


def _prices(known: WizardState) -> list[Line]:
    def paired(prices: price_list.Prices) -> list[Line]:
        return _in_two_columns([(Cell(words(what), 2.5), _price(known, price, 1.5)) for what, price in prices])

    lines = [heading(tr("player.prices")), *paired(price_list.building(known) + price_list.spells(known))]
    if lessons := price_list.lessons(known):
        lines += [heading(tr("study.title")), *paired(lessons)]
    return lines


def _monster_list(known: WizardState) -> list[Line]:
    entries = [
        (
            Cell(local_name(kind.name) + _mark(known, kind), 2.1),
            Cell(f"{kind.st}/{kind.mhp}", 1.15, True, "dim"),
            _price(known, kind.price, 0.75),
        )
        for kind in known.kinds_of(MonsterKind)
        if monsters.can_summon(known, kind)
    ]
    lines = [heading(tr("player.monsters"), tr("player.monster_columns")), *_in_two_columns(entries)]
    if known.rules.traits:
        lines.append(prose(" ".join(f"{mark} {traits.meaning(known, trait)}" for trait, mark in _MARKS.items()), "dim"))
    return lines


def _mark(known: WizardState, kind: MonsterKind) -> str:
    return _MARKS.get(kind.trait, "") if known.rules.traits else ""


def _in_two_columns(entries: Sequence[tuple[Cell, ...]]) -> list[Line]:
    half = (len(entries) + 1) // 2
    return [
        Line((*left, _GAP, *(right or (Cell("", 4),)))) for left, right in zip_longest(entries[:half], entries[half:])
    ]
