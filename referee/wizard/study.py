"""Study: mana and an action make the wizard or his spells stronger, and each lesson costs more than the last."""

from referee.base.terms import Term, Terms, total
from referee.base.text import Text, text
from referee.wizard.catalogue import Spell
from referee.wizard.mana import log_action, spend_action
from referee.wizard.state import Subject, WizardPlay, WizardState


def price_terms(state: WizardState, subject: Subject) -> Terms:
    lessons, rules = state.lessons.get(subject, 0), state.rules
    rise = Term(text("study.rise", each=rules.study_rise, lessons=lessons), rules.study_rise * lessons)
    return Term(text("study.first"), rules.study_price), rise


def price(state: WizardState, subject: Subject) -> int:
    return int(total(price_terms(state, subject)))


def benefit(state: WizardState, subject: Subject) -> int:
    rules = state.rules
    return {"st": rules.study_st, "mhp": rules.study_mhp, "spells": rules.study_spells}[subject]


def lesson(state: WizardState, subject: Subject) -> Text:
    return text(f"study.{subject}", amount=benefit(state, subject))


def study(play: WizardPlay, subject: Subject) -> None:
    state, wizard = play.state, play.state.wizard
    if not state.rules.study:
        play.refuse("study.is_off")
    spend_action(play, price(state, subject))
    play.update(lessons={**state.lessons, subject: state.lessons.get(subject, 0) + 1})
    gain = benefit(state, subject)
    if subject == "spells":
        play.update(spell_bonus=state.spell_bonus + gain)
    else:
        wiser = wizard.but(studied={**wizard.studied, subject: wizard.studied.get(subject, 0) + gain})
        if subject in wizard.overrides:
            wiser = wiser.with_value(subject, wizard.overrides[subject] + gain)
        play.put(wiser.with_life(wizard.life + wiser.max_life - wizard.max_life))
    deed = text("deed.study", lesson=lesson(state, subject))
    log_action(play, deed, price(state, subject), price_terms(state, subject))


def as_cast(state: WizardState, spell: Spell) -> Spell:
    """The spell with all that he has studied, rounded down."""
    share = 100 + state.spell_bonus
    price = spell.price * share // 100 if state.rules.spell_prices_grow else spell.price
    return spell.but(price=price, damage=spell.damage * share // 100, healing=spell.healing * share // 100)


def power_terms(state: WizardState, spell: Spell) -> Terms:
    if not state.spell_bonus:
        return ()
    cast = as_cast(state, spell)
    studied = cast.damage + cast.healing - spell.damage - spell.healing
    return (
        Term(spell.name, spell.damage + spell.healing),
        Term(text("study.spells", amount=state.spell_bonus), studied),
    )
