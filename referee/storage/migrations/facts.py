"""Format 3 writes an effect's `when` as `all`, `any` and `none` of facts, in place of 16 fields."""

from typing import Any

_ANY_OF = {
    "attack": "attack", "tags": "tag", "also_tags": "tag", "using": "using", "tests": "test", "own": "own",
    "other": "other",
}  # fmt: skip
_NONE_OF = {"not_tags": "tag", "not_own": "own", "not_other": "other"}
_MEASURES = {"least_size_gap": "larger_by", "face": "face", "ran": "ran", "within": "within", "positive": "positive"}


def as_facts(when: dict[str, Any]) -> dict[str, Any]:
    needed: list[Any] = []
    enough: list[str] = []
    for name, subject in _ANY_OF.items():
        facts = [f"{subject}:{word}" for word in when.get(name, ())]
        if len(facts) < 2:
            needed += facts
        elif enough:
            needed.append({"any": facts})
        else:
            enough = facts
    if when.get("chosen"):
        needed.append("chosen")
    needed += (f"{subject}:{when[name]}" for name, subject in _MEASURES.items() if when.get(name) is not None)
    barring = [f"{subject}:{word}" for name, subject in _NONE_OF.items() for word in when.get(name, ())]
    return {name: clauses for name, clauses in (("all", needed), ("any", enough), ("none", barring)) if clauses}
