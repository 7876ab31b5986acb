"""Format 3 has one set of defaults, one bestiary and one kind of spell. An older campaign keeps what it had."""

import json
from functools import cache

from referee.base.shipped import shipped_text
from referee.storage.migrations.rewriting import Json

_NAMED = ("name", "id", "german", "summary", "german_summary", "price", "tags")
_WORKINGS = ("effect", "defendable", "stat", "amount", "rounds")


def slayers_switches(rules: Json) -> Json:
    """Format 1 lacks them, and played as if they were off."""
    return dict.fromkeys(("conditions_count", "group_like_foes", "wading"), False) | rules


def wizard_switches(rules: Json) -> Json:
    kept = {rule: value for rule, value in rules.items() if rule != "wizard_reads_all"}
    # A siege has always forbidden what the source's game allows.
    was_siege = any(rules.get(rule) for rule in ("trap_wear", "riches_draw", "top_rank_wins", "cores_to_lose"))
    pinned = {"core_pinned": True} if was_siege else {}
    return dict.fromkeys(("stop_at_core", "claim_defeated", "party_names"), False) | pinned | kept


def keep_named_creatures(records: Json) -> Json:
    """Where a creature that has gone or changed was only named, the campaign now holds its figures."""
    own = {creature["name"].casefold() for key, creature in records.items() if key.startswith("bestiary/")}
    earlier = {name: creature for name, creature in _earlier_creatures().items() if name not in own}
    kept = dict(records)
    for key, record in records.items():
        if key.startswith("rooms/"):
            kept[key] = _room_with_figures(record, earlier) if key.count("/") == 1 else record
        elif key.startswith("own_entries/"):
            kept |= _summoned(record, earlier)
    return kept


def spell_with_entry(spell: Json) -> Json:
    if "name" not in spell:
        # What a character has spent of a talent that happens to be called so.
        return spell
    figures = {field: value for field, value in spell.items() if field not in _WORKINGS}
    if spell.get("entry"):
        return figures
    named = {field: spell[field] for field in _NAMED if field in spell}
    only_reminds = spell.get("effect", "note") == "note" and spell.get("note")
    entry = {**named, "kind": "spell", "applied": "reminder" if only_reminds else "fully", "use": _use(spell)}
    moved = (*_NAMED[3:], "effects", "note")
    return {field: value for field, value in figures.items() if field not in moved} | {"entry": entry}


def _use(spell: Json) -> Json:
    change = {"kind": "modify", "what": [spell.get("stat", "defense")], "add": str(spell.get("amount") or "result")}
    effects: dict[str, list[Json]] = {
        "damage": [{"kind": "damage", "defense": "normal" if spell.get("defendable", True) else "none"}],
        "healing": [{"kind": "heal"}],
        "modifier": [{"kind": "state", "effects": [change], "time": {"amount": str(spell.get("rounds") or "result")}}],
        "note": [],
    }
    reminder = [{"kind": "note", "text": spell["note"]}] if spell.get("note") else []
    return {
        "roll": spell.get("kind", "chant"),
        "bonus": str(spell.get("bonus", 0)),
        "range": "10" if spell.get("effect") == "healing" else "sight",
        "cooldown": {"amount": str(spell["cooldown"])} if spell.get("cooldown") else None,
        "effects": effects[spell.get("effect", "note")] + reminder,
    }


def _room_with_figures(room: Json, earlier: Json) -> Json:
    def with_figures(group: Json) -> Json:
        return {**group, "own": group["own"] or earlier.get(group["creature"].casefold())}

    return {**room, "creatures": list(map(with_figures, room["creatures"]))}


def _summoned(own_entry: Json, earlier: Json) -> Json:
    """They join the bestiary under numbers below 0, which no step of the history has given out."""
    written = json.dumps(own_entry).casefold()
    # Of these three names, a summoning always meant the book's creature.
    names = earlier.keys() - {"goblin", "orc", "ogre"}
    return {
        f"bestiary/{-number}": creature
        for number, (name, creature) in enumerate(_earlier_creatures().items(), 1)
        if name in names and f'"creature": "{name}"' in written
    }


@cache
def _earlier_creatures() -> Json:
    return {creature["name"].casefold(): creature for creature in json.loads(shipped_text("formats/creatures-2.json"))}
