"""The course of a turn: arrival, the rounds, upkeep and the next collection."""

from collections import defaultdict
from fractions import Fraction

from referee.base.errors import Impossible
from referee.base.terms import Term, total
from referee.base.text import text
from referee.engine.by_hand import log_modifier, put_edited
from referee.engine.units import ids
from referee.wizard import (
    alike,
    arrivals,
    chronicle,
    combat,
    exploring,
    mana,
    meeting,
    monsters,
    parties,
    playback,
    raids,
    sight,
    traits,
)
from referee.wizard.places import from_key, where, within
from referee.wizard.state import WIZARD_ID, Fighter, TurnRecord, WizardPlay, WizardState

_MOST_QUIET_TURNS = 5


def progress(play: WizardPlay, one_round: bool = False) -> None:
    """Runs on to the next thing that needs the GM, or to the next turn's actions."""
    chronicle.require_going_on(play)
    if play.state.phase == "over":
        raise Impossible("wizard.game_is_over")
    while True:
        stage = play.state.stage
        needs_gm = advance(play)
        # A fight that goes on runs to its next wait, so that each step of a fight resolves one round.
        has_stepped = one_round and stage in ("fights", "thefts") and not combat.needs_a_wait(play.state)
        if needs_gm or play.state.stage == "building" or has_stepped:
            break
    if not play.entries:
        play.log(text("wizard.quiet_round"), "quiet")


def advance(play: WizardPlay) -> bool:
    """Plays the stage that comes next, and says whether play must wait for the GM after it."""
    before, logged = play.state, len(play.entries)
    stages = {
        "building": _begin_invasion,
        "moves": _move,
        "traps": _meet_traps,
        "fights": _fight,
        "thefts": _finish_round,
    }
    needs_gm = stages[before.stage](play)
    if before.fog != "off":
        sight.remember(play)
        sight.veil_log(play, logged, before)
    if play.keeps_log:
        meeting.introduce(play)
        meeting.reword(play, logged, before)
        playback.record(play, logged, before)
    return needs_gm or play.state.is_over


def step(play: WizardPlay) -> None:
    progress(play, one_round=True)


def run_on(play: WizardPlay) -> None:
    """Like `progress`, but it also passes over the wizard's actions for as long as the turns bring nothing new."""
    start = play.state
    for _ in range(_MOST_QUIET_TURNS):
        progress(play)
        if play.state.phase != "building" or _has_news(start, play.state):
            return


def _has_news(start: WizardState, state: WizardState) -> bool:
    """Something to mend or to build against."""
    is_hurt = any(unit.side == "dungeon" and unit.life < unit.max_life for unit in state.units.values())
    has_lost = state.tiles != start.tiles or state.turns[state.turn - 1].lost > 0
    has_roles = bool(state.announced and state.announced.callings)
    return is_hurt or has_lost or has_roles or state.rank != start.rank


def hold(play: WizardPlay) -> None:
    play.answers.append(text("wizard.held"))


def roll_traps(play: WizardPlay, modifier: int | None) -> None:
    """At a stop before a trap: rolls the party's d100s, and goes no further."""
    if not raids.about_to_roll(play.state):
        raise Impossible("raid.no_trap_waits")
    _meet_traps(play, modifier or 0)


def fame_gained(state: WizardState, turn: int) -> Fraction:
    """The reputation that a finished turn brought."""
    return state.turns[turn].reputation - state.turns.get(turn - 1, TurnRecord()).reputation


def _begin_invasion(play: WizardPlay) -> bool:
    play.update(stage="moves", actions_used=0, strides_left=0)
    return arrivals.maybe_arrive(play) and play.state.rules.stop_at_arrivals


def _move(play: WizardPlay) -> bool:
    if play.state.round >= play.state.rules.rounds:
        _end_turn(play)
        return True
    play.update(stage="traps", round=play.state.round + 1)
    monsters.follow_orders(play)
    # A party that the GM has put on a trap meets it before it walks on.
    caught = raids.at_new_traps(play.state)
    for party in [party for party in play.state.parties.values() if party not in caught]:
        exploring.take_step(play, party)
    waiting = raids.at_new_traps(play.state) if play.state.rules.stop_at_traps else []
    for party in waiting:
        play.update(focus=party.at)
        trap = play.state.tile(party.at)
        play.log(text("raid.at_trap", party=party.name, trap=trap.label, place=where(party.at)), "alert")
    return bool(waiting)


def _meet_traps(play: WizardPlay, modifier: int = 0) -> bool:
    raids.meet_traps(play, modifier)
    play.update(stage="fights")
    waits = combat.needs_a_wait(play.state)
    combat.announce(play, waits)
    return waits


def _fight(play: WizardPlay) -> bool:
    combat.resolve(play)
    if play.state.is_over:
        play.update(stage="moves")
        return True
    if play.state.rules.stop_at_core and (thieves := raids.at_the_core(play.state)):
        play.update(stage="thefts")
        raids.warn_of_theft(play, thieves[0])
        return True
    return _finish_round(play)


def _finish_round(play: WizardPlay) -> bool:
    play.update(stage="moves")
    stolen = raids.steal(play)
    parties.recover(play)
    _count_down_modifiers(play)
    if play.state.rules.claim_defeated and monsters.spoils(play.state):
        monsters.claim(play)
    if play.state.is_over or (stolen and play.state.rules.stop_at_thefts):
        return True
    if play.state.round >= play.state.rules.rounds:
        _end_turn(play)
    return False


def _count_down_modifiers(play: WizardPlay) -> None:
    for unit in [unit for unit in play.state.units.values() if any(m.timer for m in unit.modifiers)]:
        kept = []
        for modifier in unit.modifiers:
            timer = modifier.timer
            if timer and timer.rounds == 1:
                log_modifier(play, "modifier.ended", unit, modifier)
            else:
                kept.append(modifier.but(timer=timer.but(rounds=timer.rounds - 1)) if timer else modifier)
        put_edited(play, unit.but(modifiers=tuple(kept)))
        if not (after := play.state.units[unit.id]).standing and not after.defeated:
            parties.mourn(play, [after])


def _end_turn(play: WizardPlay) -> None:
    play.update(round=0)
    _upkeep(play)
    state = play.state
    record = state.tally.but(mana=state.mana, reputation=state.reputation)
    play.store("turns", state.turn, record)
    events = {name: getattr(record, name) for name in ("defeated", "lost", "returned", "stolen")}
    summary = "wizard.summary" if any(events.values()) else "wizard.calm_summary"
    play.log(text(summary, turn=state.turn, mana=state.mana, reputation=float(state.reputation), **events))
    play.update(turn=state.turn + 1, stage="building", tally=TurnRecord(), focus=state.wizard.at)
    terms = mana.income(play.state)
    mana.gain(play, collected := int(total(terms)))
    line = text("wizard.collects", turn=play.state.turn, collected=collected, mana=play.state.mana)
    play.log(
        line, "good", terms=(*terms, Term(text("word.total"), collected, result=True)), public=state.players_are_wizard
    )
    arrivals.announce(play)


def _upkeep(play: WizardPlay) -> None:
    """Like monsters that heal alike share a line. The wizard's player has no room for these."""
    state, fights = play.state, play.state.fights()
    healed: defaultdict[tuple[str, int, int, bool], list[Fighter]] = defaultdict(list)
    for unit in state.units.values():
        hurt = unit.side == "dungeon" and 0 < unit.life < unit.max_life
        if hurt and unit.at not in fights and (healing := _healing(state, unit)):
            known = state.life_is_known(unit) and unit.id not in state.hidden
            healed[unit.stem, unit.life, min(unit.max_life, unit.life + healing), known].append(unit)
    for (_, old, new, known), units in healed.items():
        play.put(*(unit.with_life(new) for unit in units))
        for part in alike.told_apart(units):
            line = text("gm.healed", name=alike.counted(part), amount=new - old, old=old, new=new)
            play.log(line, "quiet", about=ids(part), public=known and not state.players_are_wizard)


def _healing(state: WizardState, unit: Fighter) -> int:
    """Springs and regeneration do not add up: the best counts."""
    rules = state.rules
    healing = rules.wizard_healing if unit.id == WIZARD_ID else unit.max_life * rules.monster_healing // 100
    factors = (tile.healing_factor for at, tile in state.tiles.items() if within(from_key(at), unit.at, tile.reach))
    return healing * max((*factors, 2 if traits.of(state, unit) == "regenerates" else 1))
