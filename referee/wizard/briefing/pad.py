"""The question at step 5, and the calculation pad, as the wizard's player reads them."""

from referee.base.text import number, tr, words
from referee.wizard import alike, combat, price_list, raids, threats
from referee.wizard.briefing.lines import MOST_ROWS, Cell, Line, prompt, prose
from referee.wizard.combat import Battleline, Clash
from referee.wizard.places import Place, where
from referee.wizard.state import WizardState


def question(known: WizardState) -> list[Line]:
    thieves = raids.at_the_core(known) if known.stage == "thefts" else []
    lines = [_prompt(known, is_safe=known.stage == "thefts" and not thieves)]
    for party in thieves:
        lines.append(prose(tr("player.at_core", party=party.name, place=where(party.at)), "foe"))
        lines += _from_afar(known, party.at)
    if combat.wizard_in_danger(known):
        lines.append(prose(tr("combat.wizard_would_die"), "foe"))
    for place in sorted(known.fights(), key=lambda place: place != known.wizard.at):
        lines += [*_pad(known, combat.clash(known, place)), *_from_afar(known, place)]
    return lines


def _prompt(known: WizardState, is_safe: bool) -> Line:
    if is_safe:
        return prompt(tr("player.core_held"), tr("player.fight_follows"), "good")
    if not known.actions_left:
        return prompt(tr("player.cannot_intervene"), tr("wizard.no_next_actions"), "dim")
    answers = [(tr("tool.teleport"), known.rules.teleport_price), *price_list.spells(known)]
    offers = [f"{words(what)} {words(price)}".replace(" ", "\u00a0") for what, price in answers]
    return prompt(tr("player.question"), "\u00a0· ".join([offers[0], tr("tool.summon"), *offers[1:]]))


def _from_afar(known: WizardState, place: Place) -> list[Line]:
    can_come = known.wizard.at != place and known.wizard.at[0] <= known.depth and known.actions_left
    return [prose(f"{tr('combat.wizard_elsewhere')} {threats.if_he_comes(known, place)}", "accent")] if can_come else []


def _row(*texts: str, colour: str = "text", last: str | None = None) -> tuple[Cell, ...]:
    figures = (Cell(part, 0.9, True, colour) for part in texts[1:-1])
    return Cell(texts[0], 3, colour=colour), *figures, Cell(texts[-1], 2.7, True, last or colour)


def _pad(known: WizardState, fight: Clash) -> list[Line]:
    columns = (tr("stat.st"), tr("stat.hp"), tr("player.dp"), tr("player.if_nothing"))
    attackers = words(tuple(party.name for party in known.parties.values() if party.at == fight.place))
    return [
        Line(_row(tr("combat.pad_of", place=where(fight.place)).upper(), *columns, colour="dim"), "heading"),
        *_side(fight, fight.dungeon, tr("side.dungeon"), "friend"),
        *_side(fight, fight.adventurers, attackers, "foe"),
        *([prose(tr("player.cast", spells=fight.spells), "override")] if fight.spells else []),
    ]


def _side(fight: Clash, side: Battleline, title: str, colour: str) -> list[Line]:
    """A row for each kind and state, so that a large fight is as easy to read as a small one."""
    quotient = tr("combat.quotient", total=side.total_dp, among=side.enemies, each=side.average)
    average = Cell(tr("player.average", quotient=quotient), 4.6, True, colour)
    lines, groups = [Line((Cell(title, 3.4, colour=colour), average), "bold")], alike.twins(side.units)
    for group in groups[:MOST_ROWS]:
        unit, index, after = group[0], side.units.index(group[0]), fight.hp_after(group[0])
        name = words(alike.counted(group, by_name=side is fight.dungeon))
        figures = map(number, (side.st[index], unit.life, side.dp[index]))
        outcome = f"{unit.life} → {after}" if after else tr("dungeon.is_defeated")
        lines.append(Line(_row(name, *figures, outcome, last="text" if after else "foe")))
    if rest := [unit for group in groups[MOST_ROWS:] for unit in group]:
        falling = sum(not fight.hp_after(unit) for unit in rest)
        lines.append(prose(tr("player.more", count=len(rest), falling=falling), "dim"))
    if side.modifier:
        lines.append(Line(_row(tr("word.modifier"), "", "", number(side.modifier, True), "", colour="dim")))
    return lines
