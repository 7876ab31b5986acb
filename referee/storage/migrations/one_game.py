"""Format 3 has one set of defaults, one bestiary and one kind of spell. An older campaign keeps what it had."""

from referee.storage.migrations.rewriting import Json


def slayers_switches(rules: Json) -> Json:
    """Format 1 lacks them, and played as if they were off."""
    return dict.fromkeys(("conditions_count", "group_like_foes", "wading"), False) | rules


def wizard_switches(rules: Json) -> Json:
    kept = {rule: value for rule, value in rules.items() if rule != "wizard_reads_all"}
    return dict.fromkeys(("stop_at_core", "claim_defeated", "party_names"), False) | kept
