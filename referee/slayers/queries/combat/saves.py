"""The tests by which a target may avert or escape a planned action, told before the roll."""

from collections.abc import Iterator

from referee.base.terms import Term, Terms
from referee.base.text import Text, percent, text
from referee.dice.check import needs
from referee.dice.odds import check_odds
from referee.engine.rolls import Trial
from referee.slayers.model.holdings import Held
from referee.slayers.model.vocabulary import Remind, Save, State
from referee.slayers.queries.characters import named_tests
from referee.slayers.queries.combat.plans import Plan


def told(plan: Plan) -> list[Text]:
    lines, style = [], plan.style._replace(slaying=False)
    for key, held, save in _saves(plan):
        trial = _trial(plan, held, save)
        chance = percent(check_odds(trial.value, style).at_least(1))
        odds = (
            text("save.opposed")
            if save.against
            else text("save.chance", needs=needs(trial.value, style), chance=chance)
        )
        lines.append(text(key, name=plan.target.name, what=held.title, test=trial.what, value=trial.value, odds=odds))
    return lines


def terms(plan: Plan) -> Terms:
    return tuple(map(Term, told(plan)))


def _saves(plan: Plan) -> Iterator[tuple[str, Held, Save]]:
    means, at = plan.means, plan.attacker.holdings.at
    if plan.is_futile or plan.target.id == plan.attacker.id:
        return
    if means.use.save:
        yield "save.averts", means.holding(Remind(kind="note")), means.use.save
    for held in (*means.held, *(() if means.helps else (*at.get("hit", ()), *at.get("wound", ())))):
        if held.effect.to != "self" and plan.situation.fits(held):
            if held.effect.save:
                yield "save.averts", held, held.effect.save
            if isinstance(held.effect, State) and held.effect.escape:
                yield "save.escapes", held, held.effect.escape


def _trial(plan: Plan, held: Held, save: Save) -> Trial:
    facing = plan.situation.turned()._replace(tags=plan.situation.tags.union(held.tags))
    trial = named_tests.trial(plan.target, save.tested, facing)
    return trial.plus(held.title, plan.situation.whole(save.bonus, held.values))
