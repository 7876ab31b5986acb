"""The question at step 5, and the calculation pad, as the wizard's player reads them."""

from referee.base.text import number, tr, words
from referee.wizard import alike, casting, combat, price_list, raids, threats, wording
from referee.wizard.briefing.lines import MOST_ROWS, Cell, Line, prompt, prose
from referee.wizard.combat import Battleline, Clash
from referee.wizard.places import Place, where
from referee.wizard.state import WizardState


def question(known: WizardState) -> list[Line]:
    thieves = raids.at_the_core(known) if known.stage == "thefts" else []
    lines = [_prompt(known, is_safe=known.stage == "thefts" and not thieves)]
    if casting.casts_freely(known):
        lines.append(prose(tr("combat.free_spell"), "good"))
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
    if not known.actions_left and not casting.casts_freely(known):
        return prompt(tr("player.cannot_intervene"), tr("wizard.no_next_actions"), "dim")
    answers = [(tr("tool.teleport"), known.rules.teleport_price), *price_list.spells(known)]
    offers = [f"{words(what)} {words(price)}".replace(" ", "\u00a0") for what, price in answers]
    return prompt(tr("player.question"), "\u00a0· ".join([offers[0], tr("tool.summon"), *offers[1:]]))


def _from_afar(known: WizardState, place: Place) -> list[Line]:
    can_come = known.wizard.at != place and known.wizard.at[0] <= known.depth and known.actions_left
    return [prose(f"{tr('combat.wizard_elsewhere')} {threats.if_he_comes(known, place)}", "accent")] if can_come else []


def _row(*texts: str, colour: str = "text", last: str | None = None) -> tuple[Cell, ...]:
    figures = (Cell(part, 0.9, True, colour) for part in texts[1:-1])
    return Cell(texts[0], 3, colour=colour), *figures, Cell(texts[-1], 3.6, True, last or colour)


def _pad(known: WizardState, fight: Clash) -> list[Line]:
    columns = (tr("stat.st"), tr("player.dp"), tr("player.if_nothing"))
    attackers = words(tuple(party.name for party in known.parties.values() if party.at == fight.place))
    return [
        Line(_row(tr("combat.pad_of", place=where(fight.place)).upper(), *columns, colour="dim"), "heading"),
        *_side(fight, fight.dungeon, tr("side.dungeon"), "friend"),
        *_side(fight, fight.adventurers, attackers, "foe"),
        *([prose(tr("combat.guarded", damage=fight.wizard_spared), "good")] if fight.wizard_spared else []),
        *([prose(tr("player.cast", spells=fight.spells), "override")] if fight.spells else []),
    ]


def _side(fight: Clash, side: Battleline, title: str, colour: str) -> list[Line]:
    """A row for each kind and state, so that a large fight is as easy to read as a small one."""
    quotient = tr("combat.quotient", total=side.total_dp, among=side.enemies, each=side.average)
    average = Cell(tr("player.average", quotient=quotient), 4.6, True, colour)
    lines, rows = [Line((Cell(title, 3.4, colour=colour), average), "bold")], wording.brief_rows(fight, side)
    for row in rows[:MOST_ROWS]:
        name = words(alike.counted(row.units, by_name=side is fight.dungeon))
        outcome = f"{row.hp} → {row.after or tr('dungeon.is_defeated')}"
        lines.append(Line(_row(name, row.st, row.dp, outcome, last="text" if row.after else "foe")))
    if rest := [unit for row in rows[MOST_ROWS:] for unit in row.units]:
        falling = sum(not fight.hp_after(unit) for unit in rest)
        lines.append(prose(tr("player.more", count=len(rest), falling=falling), "dim"))
    for effect in side.effects:
        lines.append(Line(_row(words(effect.label), "", number(effect.amount or 0, True), "", colour="dim")))
    if side.modifier:
        lines.append(Line(_row(tr("word.modifier"), "", number(side.modifier, True), "", colour="dim")))
    return lines
