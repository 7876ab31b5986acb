"""Random campaigns and libraries that the releases wrote open whole. tests/fixtures/released.py packed them."""

import json
import os
import re
import tarfile
from contextlib import closing
from functools import cache
from pathlib import Path

import pytest

from referee.base.text import LANGUAGES, catalogue, set_language
from referee.campaign import reports
from referee.campaign.table import Table
from referee.slayers.queries.prose import lookup
from referee.storage import library
from tests.fixtures.make import FOLDER

# RELEASED_CAMPAIGNS may name a folder of further archives, for a thorough run.
ARCHIVES = sorted(Path(os.environ.get("RELEASED_CAMPAIGNS", FOLDER)).glob("*.tar.xz"))
# Saved fields that a migration renames, removes or reshapes. What they mean is compared through `show` instead.
RESHAPED = {"when", "wizard_reads_all", "spells", "spell", "own", "source"}


@cache
def unpacked(archive):
    with tarfile.open(archive) as packed:
        return {member.name: packed.extractfile(member).read() for member in packed}


def differences(new, old, ignored=(), path=""):
    """Where the new value lacks something of the old one. It may have further keys."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old.keys() - ignored:
            yield from differences(new.get(key, "(missing)"), old[key], ignored, f"{path}/{key}")
    elif isinstance(old, list) and isinstance(new, list) and len(new) == len(old):
        for index, pair in enumerate(zip(new, old, strict=True)):
            yield from differences(*pair, ignored, f"{path}/{index}")
    elif new != old:
        yield f"{path}: {new!r:.200} was {old!r:.200}"


def saved(state, key):
    field, _, entry = key.partition("/")
    if not entry:
        return state.model_dump(mode="json", include={field})[field]
    return state.model_dump(mode="json", include={field: {int(entry)}})[field][entry]


def check(table, moment):
    state, shown = table.state, reports.as_json(table)
    if "bestiary" in shown:
        shown["bestiary"] = shown["bestiary"][: len(moment["show"]["bestiary"])]
    assert list(differences(shown, moment["show"])) == []
    changed = {key: value for key, value in moment["changed"].items() if key.split("/")[0] not in RESHAPED}
    assert list(differences({key: saved(state, key) for key in changed}, changed, RESHAPED)) == []
    if moment["players_see"] is not None:
        assert {unit["name"] for unit in reports.as_json(table, True)["units"]} <= set(moment["players_see"])
    for room_id, figures in moment["room_creatures"].items():
        creatures = [lookup.creature_of(state, group) for group in state.rooms[int(room_id)].creatures]
        assert [creature and creature.stats for creature in creatures] == figures
    assert table.position.log_end == moment["lines"]


@pytest.mark.parametrize(
    ("archive", "name"),
    [
        pytest.param(archive, name, id=f"{archive.name}-{name}")
        for archive in ARCHIVES
        for name in unpacked(archive)
        if name.endswith(".referee")
    ],
)
def test_a_campaign_shows_at_every_step_what_it_showed(archive, name, tmp_path):
    (tmp_path / name).write_bytes(unpacked(archive)[name])
    expected = json.loads(unpacked(archive)[name.replace(".referee", ".json")])
    with closing(Table(tmp_path / name)) as table:
        assert (table.position.head, table.position.last_step + 1) == (expected["head"], len(expected["moments"]))
        at_head = table.state
        for step, moment in enumerate(expected["moments"]):
            table.jump(step)
            check(table, moment)
        logs = [list(table.log(players)) for players in (False, True)]
        assert [[[entry.text.key, entry.tone] for entry in log] for log in logs] == expected["logs"]
        for code in LANGUAGES:
            set_language(code)
            assert all(str(entry.text) for log in logs for entry in log)
        assert all(table.file.picture(digest) for digest in table.file.picture_sizes())
        table.jump(expected["head"])
        assert table.state == at_head


def test_a_siege_keeps_the_rules_that_it_had(tmp_path):
    saved_rules = []
    for archive in ARCHIVES:
        for name in [name for name in unpacked(archive) if name.endswith(".referee")]:
            (path := tmp_path / f"{archive.name} {name}").write_bytes(unpacked(archive)[name])
            with closing(Table(path)) as table:
                saved_rules.append(table.state.rules)
    sieges = [rules for rules in saved_rules if getattr(rules, "top_rank_wins", False)]
    assert sieges and all(rules.core_pinned and rules.stop_at_sure_fights for rules in sieges)
    added = ("last_turn", "announce_parties", "roles", "traits", "depth_bonus", "bait", "circles_need_way")
    added += ("fame_draw", "study_draws", "spell_prices_grow", "free_spells", "ranks_ahead")
    assert not any(getattr(rules, rule) for rules in sieges for rule in added)


@pytest.mark.parametrize("archive", ARCHIVES, ids=lambda archive: archive.name)
def test_a_library_keeps_its_creatures_and_is_kept_when_it_changes(archive, home):
    home.mkdir()
    (home / "library.json").write_bytes(written := unpacked(archive)["library.json"])
    expected = json.loads(unpacked(archive)["library stats.json"])
    assert {creature.name: creature.stats for creature in library.read().creatures} == expected
    library.forget("Tavish")
    [maren] = library.read().creatures
    assert [spell.name for spell in maren.spells][:2] == ["Mend wounds", "Bark skin"]
    assert library.read().portrait(maren).startswith(b"\x89PNG")
    [kept] = home.glob("library (format *).json")
    assert json.loads(kept.read_bytes()) == json.loads(written)


@pytest.mark.parametrize("archive", ARCHIVES, ids=lambda archive: archive.name)
@pytest.mark.parametrize("code", LANGUAGES)
def test_every_message_that_a_release_could_log_is_still_worded_with_its_arguments(archive, code):
    """One that the rules no longer use belongs in `earlier.json`."""
    logged, known = json.loads(unpacked(archive)["messages.json"]), catalogue(code)
    assert logged.keys() - known.keys() == set()
    assert [key for key, names in logged.items() if set(re.findall(r"{(\w+)", str(known[key]))) - set(names)] == []
