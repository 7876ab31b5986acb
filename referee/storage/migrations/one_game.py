"""Format 3 has one set of defaults and one kind of spell. An older campaign keeps what it had."""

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


def spell_with_entry(spell: Json) -> Json:
    if "name" not in spell:
        # What a character has spent of a talent that happens to be called so.
        return spell
    figures = {field: value for field, value in spell.items() if field not in _WORKINGS}
    if spell.get("entry"):
        return figures
    # Its cooldown counted the round of the casting too, and an entry's counts only those after it.
    spell = spell | {"cooldown": max(0, spell.get("cooldown", 0) - 1)}
    named = {field: spell[field] for field in _NAMED if field in spell}
    only_reminds = spell.get("effect", "note") == "note" and spell.get("note")
    entry = {**named, "kind": "spell", "applied": "reminder" if only_reminds else "fully", "use": _use(spell)}
    moved = (*_NAMED[3:], "effects", "note")
    kept = {field: value for field, value in figures.items() if field not in moved}
    return kept | {"entry": entry, "cooldown": spell["cooldown"]}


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
