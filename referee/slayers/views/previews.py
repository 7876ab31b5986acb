"""A planned action in words: what it is, whom it strikes, and its chances as far as the viewer may know them."""

from collections.abc import Sequence

from referee.base.errors import RefereeError
from referee.base.text import Text, number, percent, text
from referee.dice.check import needs
from referee.dice.odds import check_odds
from referee.engine.intents import Viewer
from referee.engine.scene import Square
from referee.slayers.model import formulas
from referee.slayers.model.character import Character
from referee.slayers.model.geometry import distance
from referee.slayers.model.state import SlayersState
from referee.slayers.queries.characters import describing
from referee.slayers.queries.characters.known import Stranger
from referee.slayers.queries.combat import groups, movement, saves
from referee.slayers.queries.combat.plans import Plan
from referee.slayers.queries.maps import routes
from referee.slayers.views.cards import Words

_MOST_NAMED = 6


def name_of(plan: Plan) -> Words:
    """A plain attack goes by its weapon's name."""
    means = plan.means
    return means.weapon.title if means.weapon and means.of is None and not plan.action.manoeuvre else means.title


def headline(plan: Plan) -> Words:
    reached = {part.target.id for part in (*plan.each, *plan.sequel)}
    if plan.squares or len(reached) != 1:
        return text("aim.on_several", what=name_of(plan), count=len(reached))
    if plan.attacker.id in reached:
        return name_of(plan)
    return text("suggest.at", what=name_of(plan), target=plan.target.name)


def struck(plan: Plan) -> list[Character]:
    """The others on the map whom it reaches."""
    targets = (part.target for part in (*plan.each, *plan.sequel))
    return [target for target in targets if target.at and target.id != plan.attacker.id]


def is_unwanted(plan: Plan, target: Character) -> bool:
    """A friend who would be harmed, or a foe who would be helped."""
    return target.opposes(plan.attacker) == plan.means.helps


def named(alike: Sequence[Character]) -> Words:
    if len(alike) == 1:
        return alike[0].name
    return text("turn.several", kind=groups.kind_name(alike[0]), count=len(alike))


def lines(plan: Plan, viewer: Viewer) -> list[Words]:
    """Few and short, as they lie over the fight."""
    if plan.refusal:
        return [plan.refusal]
    is_for_several = bool(plan.squares or plan.further)
    inside = _who_is_inside(plan) if is_for_several else []
    # The GM has the chances against each of several on the pad.
    if not plan.means.rolls or (is_for_several and viewer.is_gm):
        return inside
    try:
        return [*inside, _chances(plan, viewer), *_modifiers(plan)]
    except RefereeError as error:
        return [error.text]


def walk_text(state: SlayersState, unit: Character, way: Sequence[Square]) -> Text:
    """Its length, and in a turn what is left afterwards."""
    metres, reach = routes.length(state, unit, way), movement.reach(state, unit)
    if reach is None or state.fight is None:
        return text("table.metres", metres=metres)
    straight = distance(state.fight.turn.origin or unit.at or way[0], way[-1])
    key = "table.run_card" if reach.takes_a_run(way[-1]) else "table.walk_card"
    return text(key, metres=metres, left=reach.left_after(metres), straight=straight)


def figures(plan: Plan) -> list[tuple[Text, str]]:
    """The GM's: they give away the target's defense and life."""
    odds, mean = plan.odds, number(round(plan.odds.mean, 1))
    if plan.harms:
        told = {"hits": percent(odds.hit), "wounds": percent(odds.wound), "fells": percent(odds.fell), "damage": mean}
    else:
        told = {"works": percent(odds.hit), "mean_result": mean} if plan.means.rolls else {}
    return [(Text(f"chances.{name}"), figure) for name, figure in told.items()]


def remarks(plan: Plan) -> list[Text]:
    """The GM's: what the figures leave out."""
    futile = [text("cast.unaffected", name=plan.target.name)] if plan.is_futile else []
    told = saves.told(plan)
    left_out = tuple(what for what in plan.left_out if not (told and what == text("odds.save")))
    return [*futile, *told, *([text("chances.without", what=left_out)] if left_out else [])]


def share_of(whole: Plan, part: Plan) -> int | None:
    """Of a split attack, the points of melee that go to one target."""
    split = next((factor for factor in part.attack_factors if factor.name == "split"), None)
    return int(whole.attacker.value("melee")) + split.number if split else None


def _chances(plan: Plan, viewer: Viewer) -> Text:
    value = plan.attack.value
    reads_target = any(name.startswith("target.") for name in formulas.compiled(plan.means.use.bonus).names)
    if reads_target and isinstance(plan.target, Stranger):
        return text("turn.less_resistance", value=value)
    chances = (needs(value, plan.style), percent(check_odds(value, plan.style).at_least(1)))
    if plan.defense and viewer.is_gm:
        return describing.dotted((*chances, text("describe.modify", what=plan.defense.what, amount=plan.defense.value)))
    return describing.dotted(chances)


def _modifiers(plan: Plan) -> list[Text]:
    changes = [
        text("describe.modify", what=factor.label, amount=number(factor.number * factor.each, signed=True))
        for factor in plan.attack_factors
        if factor.number * factor.each and not factor.is_own
    ]
    return [describing.dotted(changes)] if changes else []


def _who_is_inside(plan: Plan) -> list[Words]:
    inside = [part.target for part in plan.each]
    friends = [unit for unit in inside if not plan.means.helps and is_unwanted(plan, unit)]
    others = [unit for unit in inside if unit not in friends]
    told: list[Words] = [text("describe.listed", parts=_by_kind(others))] if others else []
    return [*told, text("aim.friends_inside", names=_by_kind(friends))] if friends else told


def _by_kind(units: list[Character]) -> tuple[Words, ...]:
    kinds: dict[str, list[Character]] = {}
    for unit in units:
        kinds.setdefault(groups.kind_name(unit), []).append(unit)
    names = tuple(map(named, kinds.values()))
    return names if len(names) <= _MOST_NAMED else (*names[:_MOST_NAMED], "…")
