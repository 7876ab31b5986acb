"""Combat in seven steps. The pad shows a `Clash`, and resolving a round applies that same `Clash`."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from referee.base.errors import Impossible
from referee.base.terms import Term, Terms
from referee.base.text import Arg, Text, text
from referee.engine.flash import Flash
from referee.engine.play import Result
from referee.engine.units import ids
from referee.wizard import alike, parties, study
from referee.wizard.catalogue import Spell
from referee.wizard.mana import log_action, spend_action
from referee.wizard.places import Place, key, where
from referee.wizard.results import show
from referee.wizard.rules import SIDES, Camp
from referee.wizard.state import WIZARD_ID, Fighter, FightModifiers, WizardPlay, WizardState


@dataclass(frozen=True)
class Battleline:
    """One side's column on the pad."""

    side: Camp
    units: list[Fighter]
    st: list[int]
    dp: list[int]
    modifier: int
    enemies: int
    least_damage: int

    @property
    def total_st(self) -> int:
        return sum(self.st)

    @property
    def total_dp(self) -> int:
        return sum(self.dp) + self.modifier

    @property
    def average(self) -> int:
        return share(self.total_dp, self.enemies, self.least_damage)

    def terms(self, taken: int) -> Terms:
        """With what is left of each after taking so much damage."""
        figures = {unit.id: (st, dp) for unit, st, dp in zip(self.units, self.st, self.dp, strict=True)}
        terms = []
        for group in alike.twins(self.units):
            (st, dp), hp = figures[group[0].id], group[0].life
            label = text("combat.fares", name=alike.counted(group), st=st, hp=hp, after=max(0, hp - taken))
            terms.append(Term(label, dp * len(group)))
        if self.modifier:
            terms.append(Term(text("word.modifier"), self.modifier))
        average = text("combat.average_of", total=self.total_dp, enemies=self.enemies)
        return (*terms, Term(average, self.average, result=True))


@dataclass(frozen=True)
class Clash:
    """One round of one fight, worked out up to step 7."""

    place: Place
    dungeon: Battleline
    adventurers: Battleline
    magic: tuple[Text, ...]
    spells: tuple[str, ...]

    @property
    def units(self) -> list[Fighter]:
        return self.dungeon.units + self.adventurers.units

    @property
    def terms(self) -> Terms:
        return self.dungeon.terms(self.adventurers.average) + self.adventurers.terms(self.dungeon.average)

    def hp_after(self, unit: Fighter) -> int:
        return max(0, unit.life - (self.adventurers if unit.side == "dungeon" else self.dungeon).average)

    @property
    def falling(self) -> list[Fighter]:
        return [unit for unit in self.units if not self.hp_after(unit)]

    @property
    def kills_wizard(self) -> bool:
        return WIZARD_ID in ids(self.falling)

    def gains(self, state: WizardState) -> tuple[Fraction, int]:
        """The reputation and the mana to claim that this round brings."""
        mana = sum(unit.strength for unit in self.falling if unit.side == "adventurers")
        return parties.fame_for(state, self.falling), mana


@dataclass(frozen=True)
class Pads(Result):
    fights: list[Clash]

    def as_json(self) -> dict[str, Any]:
        return {
            "fights": [
                {
                    "at": list(fight.place),
                    "average_dp": {line.side: line.average for line in (fight.dungeon, fight.adventurers)},
                    "hp_after": {unit.name: fight.hp_after(unit) for unit in fight.units},
                }
                for fight in self.fights
            ]
        }


def share(damage: int, among: int, least: int) -> int:
    return max(least, damage // among)


def clash(state: WizardState, place: Place) -> Clash:
    pad, rules = pad_at(state, place), state.rules
    dungeon, adventurers = (state.standing(place, side) for side in SIDES)

    def line(side: Camp, units: list[Fighter], enemies: list[Fighter]) -> Battleline:
        st = [max(0, int(unit.value("st"))) for unit in units]
        dp = [each + each // rules.dp_divisor for each in st]
        return Battleline(side, units, st, dp, getattr(pad, side), len(enemies), rules.least_damage)

    ours, theirs = line("dungeon", dungeon, adventurers), line("adventurers", adventurers, dungeon)
    return Clash(place, ours, theirs, pad.magic, pad.spells)


def announce(play: WizardPlay) -> None:
    """Of several fights, the wizard's own matters most."""
    if fights := play.state.fights():
        play.update(focus=play.state.wizard.at if play.state.wizard.at in fights else fights[0])
    for place in fights if play.keeps_log else ():
        fight = clash(play.state, place)
        attackers = tuple(party.name for party in play.state.parties.values() if party.at == place)
        sides: dict[str, Arg] = {
            "parties": attackers,
            "defenders": alike.phrase(fight.dungeon.units),
            "place": where(place),
        }
        told = play.state.players_are_wizard and text("combat.meets", **sides)
        play.log(text("combat.waits", **sides), "alert", about=ids(fight.units), public=told)
    warn_of_new_danger(play, new_round=True)


def wizard_in_danger(state: WizardState) -> bool:
    """Whether resolving the round that waits would kill the wizard."""
    at = state.wizard.at
    return state.fight_waits and at in state.fights() and clash(state, at).kills_wizard


def warn_of_new_danger(play: WizardPlay, new_round: bool = False) -> None:
    """An intervention or a modifier can bring the danger about as well as a new round can."""
    warning = text("combat.wizard_would_die")
    is_new = new_round or not wizard_in_danger(play.before)
    if is_new and wizard_in_danger(play.state) and all(entry.text != warning for entry in play.entries):
        play.log(warning, "harm")


def show_pads(play: WizardPlay) -> None:
    """The calculation pad of every fight, in words."""
    fights = [clash(play.state, place) for place in play.state.fights()]
    if not fights:
        raise Impossible("combat.no_fight")
    for fight in fights:
        play.answers += [text("combat.pad_of", place=where(fight.place)), *fight.magic]
        for line in (fight.dungeon, fight.adventurers):
            quotient = text("combat.quotient", total=line.total_dp, among=line.enemies, each=line.average)
            side = Text(f"side.{line.side}")
            play.answers.append(text("combat.pad_side", side=side, st=line.total_st, by=line.modifier, dp=quotient))
            for group in alike.twins(line.units):
                unit, index = group[0], line.units.index(group[0])
                figures = {"st": line.st[index], "dp": line.dp[index], "hp": unit.life, "after": fight.hp_after(unit)}
                play.answers.append(text("combat.pad_unit", name=alike.counted(group), **figures))
        if fight.kills_wizard:
            play.answers.append(text("combat.wizard_would_die"))
    play.results.append(Pads(fights))


def resolve(play: WizardPlay) -> None:
    """Steps 6 and 7 of every fight, for both sides at once."""
    for fight in [clash(play.state, place) for place in play.state.fights()]:
        if play.keeps_log:
            _log_round(play, fight)
        play.put(*(unit.with_life(fight.hp_after(unit)) for unit in fight.units))
        if pad := play.state.pads.get(key(fight.place)):
            play.store("pads", key(fight.place), pad.but(magic=(), spells=()))
        parties.mourn(play, fight.falling)
    drop_finished_pads(play)


def _log_round(play: WizardPlay, fight: Clash) -> None:
    ours, theirs = fight.dungeon, fight.adventurers
    line = text(
        "combat.resolved",
        place=where(fight.place),
        dealt=text("combat.quotient", total=ours.total_dp, among=ours.enemies, each=ours.average),
        taken=text("combat.quotient", total=theirs.total_dp, among=theirs.enemies, each=theirs.average),
    )
    play.log(line, terms=fight.terms)
    title = text("happened.fight", dealt=ours.average, taken=theirs.average)
    show(play, fight.place, Flash(title, verdict=text("happened.nobody")), fight.units, fight.falling)


def drop_finished_pads(play: WizardPlay) -> None:
    for number in set(play.state.pads) - set(map(key, play.state.fights())):
        play.store("pads", number, None)


def set_modifier(play: WizardPlay, side: Camp, amount: int, place: Place | None) -> None:
    """The GM's modifier to a side's total DP. It holds until that fight ends."""
    place = _fight_at(play.state, place)
    pad = pad_at(play.state, place).edited({side: amount})
    play.store("pads", key(place), pad if play.secret else pad.but(told={**pad.told, side: amount}))
    play.log(text("combat.modified", side=Text(f"side.{side}"), amount=amount, place=where(place)), "gm")


def cast(play: WizardPlay, spell: Spell, on: int | None = None) -> None:
    """Healing goes to the friend named, or else to the one who is hurt most."""
    state, place = play.state, play.state.wizard.at
    enemies = state.standing(place, "adventurers")
    if spell.damage and not enemies:
        raise Impossible("combat.no_enemy_here", place=where(place))
    friends = state.standing(place, "dungeon") or [state.wizard]
    friend = max(friends, key=lambda unit: unit.max_life - unit.life) if on is None else state.units[on]
    if spell.healing and friend not in friends:
        play.refuse("combat.out_of_reach", name=friend.name)
    if spell.healing and not spell.damage and friend.life >= friend.max_life:
        play.refuse("combat.unhurt", name=friend.name)
    spend_action(play, spell.price, intervention=True)
    log_action(play, text("deed.cast", spell=spell.name), spell.price, study.power_terms(state, spell))
    spell = study.as_cast(state, spell)
    if not play.secret:
        play.store("pads", key(place), pad_at(state, place).but(spells=(*pad_at(state, place).spells, spell.name)))
    if spell.healing:
        _heal(play, spell.name, spell.healing, [friend])
    if spell.damage:
        split_damage(play, spell.name, spell.damage, enemies, on_pad=True)


def cast_favouring(play: WizardPlay, spell: Spell, favourite: int | None) -> None:
    """Healing goes to the favourite only if that one is a hurt friend in reach."""
    hurt = [unit for unit in play.state.standing(play.state.wizard.at, "dungeon") if unit.life < unit.max_life]
    cast(play, spell, favourite if favourite in ids(hurt) else None)


def hand_effect(play: WizardPlay, name: str, side: Camp, amount: int, place: Place | None) -> None:
    """Any other effect, at no cost: so much HP for each unit of one side, or so much less."""
    units = play.state.standing(_fight_at(play.state, place), side)
    name = Spell.checked({"name": name, "damage": abs(amount)}).name
    if amount >= 0:
        _heal(play, name, amount, units)
    else:
        split_damage(play, name, -amount * len(units), units, on_pad=True)


def split_damage(play: WizardPlay, cause: Text | str, damage: int, units: list[Fighter], on_pad: bool = False) -> None:
    each = share(damage, len(units), play.state.rules.least_damage)
    quotient = text("combat.quotient", total=damage, among=len(units), each=each)
    line = text("combat.deals", cause=cause, quotient=quotient, names=alike.phrase(units))
    terms = tuple(
        Term(text("combat.hp_of", name=alike.counted(group), hp=group[0].life), max(0, group[0].life - each))
        for group in alike.twins(units)
    )
    public = text("combat.hits", cause=cause, names=alike.phrase(units))
    play.log(line, "harm", terms=terms, about=ids(units), public=public)
    flash = Flash(text("happened.damage", cause=cause, each=each), verdict=text("happened.nobody"))
    show(play, units[0].at, flash, units, [unit for unit in units if unit.life <= each])
    if on_pad:
        _note(play, units[0].at, text("combat.pad_damage", cause=cause, quotient=quotient))
    play.put(*(unit.with_life(unit.life - each) for unit in units))
    parties.mourn(play, [unit for unit in units if unit.life <= each])


def _heal(play: WizardPlay, cause: str, amount: int, units: list[Fighter]) -> None:
    for unit in units:
        life = max(unit.life, min(unit.max_life, unit.life + amount))
        play.put(unit.with_life(life))
        line = text("combat.heals", cause=cause, name=unit.name, old=unit.life, new=life)
        play.log(line, "good", about=(unit.id,), public=play.state.life_is_known(unit))
        _note(play, unit.at, line)
        show(play, unit.at, Flash(cause, change=life - unit.life, life=(unit.life, life)), [unit])


def _fight_at(state: WizardState, place: Place | None) -> Place:
    fights = state.fights()
    if not fights or (place is not None and place not in fights):
        raise Impossible("combat.no_fight")
    return place or fights[0]


def pad_at(state: WizardState, place: Place) -> FightModifiers:
    return state.pads.get(key(place)) or FightModifiers()


def _note(play: WizardPlay, place: Place, line: Text) -> None:
    pad = pad_at(play.state, place)
    play.store("pads", key(place), pad.but(magic=(*pad.magic, line)))
