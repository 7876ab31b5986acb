"""Making a hero of level 1 by the book."""

from referee.base.text import Text, text
from referee.slayers.commands.characters import roster
from referee.slayers.model import money
from referee.slayers.model.state import SlayersPlay
from referee.slayers.model.words import Calling
from referee.slayers.queries.characters.hero_draft import ATTRIBUTE_POINTS, PROPERTY_POINTS, Draft, ready_made

_USUAL_PARTY: tuple[Calling, ...] = ("fighter", "scout", "healer", "wizard")


def faults(draft: Draft) -> list[Text]:
    """Where it departs from the book. Talent points, the spell and money may be kept for later."""
    found = []
    if draft.attribute_points:
        found.append(
            text("making.attribute_sum", points=ATTRIBUTE_POINTS, spent=ATTRIBUTE_POINTS - draft.attribute_points)
        )
    if draft.property_points:
        found.append(text("making.property_sum", points=PROPERTY_POINTS, spent=PROPERTY_POINTS - draft.property_points))
    if draft.talent_points < 0:
        found.append(text("making.too_many_talents", count=-draft.talent_points))
    if draft.copper < 0:
        found.append(text("making.too_dear", sum=money.in_coins(-draft.copper)))
    return found


def create(play: SlayersPlay, draft: Draft) -> None:
    for fault in faults(draft):
        play.refuse(fault.key, **fault.args)
    hero = draft.hero()
    subjects = {key: [subject.strip()] for key, subject in draft.subjects.items() if subject.strip()}
    described = {
        "name": draft.name.strip() or next(play.numbered_names("Hero")),
        "talents": [owned.edited({"choices": subjects.get(owned.entry.key, [])}) for owned in hero.talents],
        "languages": [language for language in draft.languages.split(",") if language.strip()],
    }
    roster.add_hero(play, hero.edited(described))


def add_ready_party(play: SlayersPlay) -> None:
    for calling in _USUAL_PARTY:
        create(play, ready_made(calling))
