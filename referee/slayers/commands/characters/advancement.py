"""A hero's race and class, experience and levels, and what learning points buy."""

from bisect import bisect_right
from collections.abc import Iterable

from referee.base.errors import Impossible, Malformed
from referee.base.text import Text, text
from referee.engine import by_hand
from referee.engine.units import names, stat_name
from referee.slayers.book import classes
from referee.slayers.model.character import PROPERTIES, Character, StatName
from referee.slayers.model.entries import Owned
from referee.slayers.model.state import SlayersPlay, SlayersState
from referee.slayers.model.words import Calling, Race

HERO_CLASS_LEVEL = 10
LEVELS = (0, 100, 300, 600, 1000, 1500, 2100, 2800, 3600, 4500, 5500, 6600, 7800, 9100, 10500, 12000, 13700, 15600,
          17700, 20000)  # fmt: skip
HERO_CLASS_LEVELS = (*LEVELS[:HERO_CLASS_LEVEL], 6000, 7600, 9300, 11100, 13000, 15000, 17200, 19600, 22200, 25000)
LEARNING_POINTS_A_LEVEL = 2
PROPERTY_CAP = 12
FAVOURED_COST, PROPERTY_COST, LIFE_COST, TALENT_POINT_COST, LANGUAGE_COST = 2, 3, 1, 3, 1


def ladder(unit: Character) -> tuple[int, ...]:
    """The experience at which each level begins."""
    return HERO_CLASS_LEVELS if unit.hero_class else LEVELS


def earned_level(unit: Character) -> int:
    return bisect_right(ladder(unit), unit.experience)


def next_level_at(unit: Character) -> int | None:
    return ladder(unit)[unit.level] if unit.level < len(LEVELS) else None


def can_level_up(unit: Character) -> bool:
    return unit.side == "hero" and (unit.talent_points > 0 or unit.learning_points >= FAVOURED_COST)


def party(state: SlayersState) -> list[Character]:
    """The living heroes, without what they have summoned."""
    return [
        unit
        for unit in state.units.values()
        if unit.side == "hero" and unit.state != "dead" and not unit.is_object
        if not any(lasting.summoned for lasting in unit.lasting)
    ]


def award(play: SlayersPlay, unit_ids: Iterable[int], amount: int) -> None:
    """So much experience for each."""
    units = [play.state.units[unit_id] for unit_id in unit_ids]
    if not units:
        raise Impossible("hero.no_heroes")
    if amount < 0:
        raise Malformed("invalid.too_small", name=text("field.experience"), value=amount, limit=0)
    for unit in units:
        if unit.side != "hero":
            raise Impossible("hero.only_heroes_gain", name=unit.name)
    line = text("hero.awarded", names=names(units), amount=amount)
    seen = [unit for unit in units if unit.id not in play.state.hidden]
    public = text("hero.awarded", names=names(seen), amount=amount) if seen else False
    play.log(line, "good", about=tuple(unit.id for unit in seen), public=public)
    for unit in units:
        gain(play, unit.id, amount)


def gain(play: SlayersPlay, unit_id: int, amount: int) -> None:
    unit = play.state.units[unit_id]
    richer = unit.edited({"experience": unit.experience + amount})
    play.put(richer)
    _reach(play, unit_id, max(unit.level, earned_level(richer)))


def set_experience(play: SlayersPlay, unit_id: int, experience: int) -> None:
    """A hero's level follows, but one that the GM has set higher than the experience does not fall."""
    unit = play.state.units[unit_id]
    changed = unit.edited({"experience": experience})
    play.put(changed)
    by_hand.log_edits(play, unit.name, unit, changed, ["experience"])
    if unit.side == "hero":
        level = earned_level(changed)
        _reach(play, unit_id, max(level, unit.level) if unit.level > earned_level(unit) else level)


def advance_to(play: SlayersPlay, unit_id: int, level: int) -> None:
    """Gives a hero the experience of a level, and so that level with its points."""
    unit = play.state.units[unit_id]
    if not 1 <= level <= len(LEVELS):
        raise Malformed("hero.no_such_level", level=level, most=len(LEVELS))
    set_experience(play, unit_id, ladder(unit)[level - 1])
    _reach(play, unit_id, level)


def _reach(play: SlayersPlay, unit_id: int, level: int) -> None:
    unit = play.state.units[unit_id]
    if level == unit.level:
        return
    paid = max(unit.paid_level, unit.level)
    gained = level - paid
    learning, talents = unit.learning_points + LEARNING_POINTS_A_LEVEL * gained, unit.talent_points + gained
    risen = unit.but(level=level, paid_level=paid)
    # The points of a level that is lost go back while they are unspent. Else they are not paid a second time.
    if learning >= 0 and talents >= 0:
        risen = risen.but(paid_level=level, learning_points=learning, talent_points=talents)
        if gained and classes.spell_list(unit):
            risen = risen.but(spell_levels=tuple(range(paid + 1, level + 1)))
    play.put(risen)
    line = text("after.level" if level > unit.level else "hero.level_falls", name=unit.name, level=level)
    play.log(line, "good" if level > unit.level else "gm", about=(unit_id,), public=True)


def with_race(unit: Character, race: Race | None) -> Character:
    """It brings the race's traits and talent points, and takes away those of the one before."""
    if unit.race:
        old = classes.races()[unit.race]
        lost = {trait.id for trait in old.traits}
        kept = tuple(owned for owned in unit.abilities if owned.entry.id not in lost)
        unit = unit.but(abilities=kept, talent_points=max(0, unit.talent_points - old.talent_points))
    if race:
        new = classes.races()[race]
        traits = tuple(Owned(entry=trait) for trait in new.traits)
        unit = unit.but(abilities=(*traits, *unit.abilities), talent_points=unit.talent_points + new.talent_points)
    return unit.but(race=race)


def with_calling(unit: Character, calling: Calling | None) -> Character:
    """A first class brings the talent point of level 1, and a caster's first spell."""
    points = unit.talent_points + int(unit.calling is None) - int(calling is None)
    changed = unit.but(calling=calling, hero_class=None, talent_points=max(0, points))
    if calling is None or not classes.callings()[calling].casts:
        changed = changed.but(spell_levels=())
    elif not unit.spells and not unit.spell_levels:
        changed = changed.but(spell_levels=(1,))
    return changed.but(role=classes.callings()[calling].role) if calling and unit.side == "hero" else changed


def set_race(play: SlayersPlay, unit_id: int, race: Race | None) -> None:
    unit = play.state.units[unit_id]
    if race != unit.race:
        by_hand.put_edited(play, with_race(unit, race))
        play.log(text("hero.race_is", name=unit.name, race=classes.races()[race].title if race else "–"), "gm")


def set_calling(play: SlayersPlay, unit_id: int, calling: Calling | None) -> None:
    unit = play.state.units[unit_id]
    if calling != unit.calling:
        by_hand.put_edited(play, with_calling(unit, calling))
        title = classes.callings()[calling].title if calling else "–"
        play.log(text("hero.class_is", name=unit.name, calling=title), "gm")


def with_hero_class(unit: Character, hero_class: str | None) -> Character:
    """The level is worked out again on the slower table. Points are neither lost nor paid twice."""
    changed = unit.but(hero_class=hero_class, paid_level=max(unit.paid_level, unit.level))
    if unit.level == earned_level(unit):
        changed = changed.but(level=min(unit.level, earned_level(changed)))
    if classes.spell_list(changed) and not classes.spell_list(unit):
        changed = changed.but(spell_levels=(changed.level,))
    return changed


def open_hero_classes(unit: Character) -> tuple[classes.HeroClass, ...]:
    is_ready = unit.level >= HERO_CLASS_LEVEL and not unit.hero_class
    return classes.callings()[unit.calling].hero_classes if unit.calling and is_ready else ()


def take_hero_class(play: SlayersPlay, unit_id: int, hero_class: str | None) -> None:
    unit = play.state.units[unit_id]
    if hero_class == unit.hero_class:
        return
    if unit.hero_class:
        play.refuse("hero.hero_class_is_for_good", name=unit.name)
    hero_class = hero_class and classes.named(hero_class, classes.hero_classes(), text("field.hero_class"))
    chosen = classes.hero_classes()[hero_class] if hero_class else None
    if chosen and not (unit.calling and chosen in classes.callings()[unit.calling].hero_classes):
        play.refuse("hero.not_for_class", name=unit.name, what=chosen.title)
    if chosen and unit.level < HERO_CLASS_LEVEL:
        play.refuse("hero.needs_level", what=chosen.title, level=HERO_CLASS_LEVEL)
    changed = with_hero_class(unit, hero_class)
    play.put(changed)
    line = text("hero.hero_class_is", name=unit.name, calling=chosen.title if chosen else "–", level=changed.level)
    play.log(line, "good", about=(unit_id,), public=True)


def cap(unit: Character, stat: StatName) -> int:
    """The highest value of a property. A human's two free points count once they are placed."""
    race = classes.races()[unit.race] if unit.race else None
    by_race = int(race is not None and not race.free_cap_points and stat in race.favours)
    return PROPERTY_CAP + by_race + int(_is_favoured(unit, stat)) + unit.cap_points.count(stat)


def cost(unit: Character, stat: StatName) -> int:
    """The learning points for +1."""
    if stat in ("life", "max_life"):
        return LIFE_COST
    return FAVOURED_COST if _is_favoured(unit, stat) else PROPERTY_COST


def why_not_raise(unit: Character, stat: StatName) -> Text | None:
    if stat in PROPERTIES and getattr(unit, stat) >= cap(unit, stat) + int(_has_free_cap_point(unit)):
        return text("hero.at_cap", name=unit.name, stat=stat_name(stat), cap=cap(unit, stat))
    return _lacks(unit, cost(unit, stat))


def raised(unit: Character, stat: StatName) -> Character:
    """With 1 more in a property or in life. What the GM has overridden rises too."""
    if stat in PROPERTIES:
        value = getattr(unit, stat) + 1
        if value > cap(unit, stat) and _has_free_cap_point(unit):
            unit = unit.but(cap_points=(*unit.cap_points, stat))
        unit = unit.but(**{stat: value})
    else:
        stat, unit = "max_life", unit.but(bought_life=unit.bought_life + 1)
    return unit.with_value(stat, unit.overrides[stat] + 1) if stat in unit.overrides else unit


def raise_stat(play: SlayersPlay, unit_id: int, stat: StatName) -> None:
    unit = play.state.units[unit_id]
    if stat not in (*PROPERTIES, "life", "max_life"):
        raise Impossible("hero.cannot_be_raised", stat=stat_name(stat))
    if reason := why_not_raise(unit, stat):
        play.refuse(reason.key, **reason.args)
    shown: StatName = "max_life" if stat == "life" else stat
    after = raised(unit, stat)
    bought = text("hero.change", what=stat_name(shown), old=unit.value(shown), new=after.value(shown))
    _pay(play, after, cost(unit, stat), bought)


def buy_talent_point(play: SlayersPlay, unit_id: int) -> None:
    unit = play.state.units[unit_id]
    if reason := _lacks(unit, TALENT_POINT_COST):
        play.refuse(reason.key, **reason.args)
    _pay(play, unit.but(talent_points=unit.talent_points + 1), TALENT_POINT_COST, text("hero.talent_points", count=1))


def learn_language(play: SlayersPlay, unit_id: int, language: str) -> None:
    unit = play.state.units[unit_id]
    if language.strip().casefold() in map(str.casefold, unit.languages):
        raise Impossible("hero.knows_already", name=unit.name, what=language)
    if reason := _lacks(unit, LANGUAGE_COST):
        play.refuse(reason.key, **reason.args)
    fluent = unit.edited({"languages": (*unit.languages, language)})
    _pay(play, fluent, LANGUAGE_COST, text("hero.language", language=fluent.languages[-1]))


def _pay(play: SlayersPlay, unit: Character, points: int, bought: Text) -> None:
    play.put(unit.but(learning_points=max(0, unit.learning_points - points)))
    play.log(text("hero.spends", name=unit.name, points=points, bought=bought), "good", about=(unit.id,))


def _lacks(unit: Character, points: int) -> Text | None:
    if unit.learning_points >= points:
        return None
    return text("hero.lacks_learning_points", name=unit.name, points=points, left=unit.learning_points)


def _is_favoured(unit: Character, stat: StatName) -> bool:
    return unit.calling is not None and stat in classes.callings()[unit.calling].favours


def _has_free_cap_point(unit: Character) -> bool:
    return unit.race is not None and len(unit.cap_points) < classes.races()[unit.race].free_cap_points
