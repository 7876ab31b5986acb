"""What a step stores, and what backups take."""

import hashlib
import json
import sqlite3
import zlib
from contextlib import closing
from random import Random

import pytest

from referee.base.text import text
from referee.campaign.table import Table
from referee.engine import by_hand
from referee.slayers.book import rulebook
from referee.slayers.queries.characters import bestiary
from referee.storage import backups, packing, patches


def stored(gm):
    """The bytes of the last step, with its lines of the log."""
    at, query = gm.table.position, "SELECT coalesce(sum(length(CAST({} AS BLOB))), 0) FROM {} WHERE id > ?"
    first_line = at.log_end - len(gm.table.file.step_entries(at.head))
    with closing(sqlite3.connect(gm.table.file.path)) as db:
        [(changes,)] = db.execute(query.format("changes", "steps"), (at.head - 1,))
        [(lines,)] = db.execute(query.format("entry", "log"), (first_line,))
    return changes + lines


def test_every_kind_of_step_stores_at_most_3_kb_among_long_notes_and_many_walls(slayers):
    random = Random(1)
    slayers("map resize 100 100", "add hero Ada", "add 2 Goblin at 4 4", "place Ada 3 3", "door 5 5 closed")
    slayers(*(f"draw note {x} 50 {random.randbytes(700).hex()}" for x in range(60)))
    slayers(f"sheet Ada notes {random.randbytes(4000).hex()}")
    walls = tuple((x, y, x + random.random(), y + random.random()) for x in range(100) for y in range(60, 90))
    slayers.table.perform(lambda play: play.store("maps", play.state.current_map, play.state.map.but(walls=walls)))
    lines = (
        *("door 5 5 open", "door 8 8 to 9 8 secret", "trap 9 9", "draw note 0 50 Short", "erase 1 50", "fog sight"),
        *("draw line 1 1 to 2 1", "erase line 1 1 to 2 1", "map rename Cave", "draw wall 20 20", "rules rulebook"),
        *("damage Ada 1", "walk Ada 2 2", "modify Ada melee 2", "give Ada Dagger", "fight", "next", "roll 4d6"),
        *("force attack Ada Goblin 1", "condition Ada prone", "hide Goblin 2", "end fight", "add Orc", "pass 1 days"),
    )
    sizes = {line: stored(slayers) for line in lines if slayers(line)}
    assert {line: size for line, size in sizes.items() if size > 3000} == {}


@pytest.mark.parametrize("count", [30, 150])
def test_a_fight_of_many_begins_within_3_kb(slayers, count):
    slayers("rule group_like_foes off", "add Borin", *["add 10 Goblin"] * (count // 10))
    told = slayers("fight").entries
    assert len(told) > count
    assert stored(slayers) <= 3000
    slayers.reopen()
    assert slayers.table.file.step_entries(slayers.table.position.head) == list(told)


def test_lines_that_are_packed_together_are_read_one_by_one_and_damage_stays_in_their_bundle(slayers):
    def write(play):
        for number in range(600):
            play.log(text("word.plain", value=f"Line\n{number}"), public=number % 3 == 2)

    first = slayers.table.position.log_end
    slayers.table.perform(write)
    slayers.reopen()
    file = slayers.table.file
    assert [str(file.log(first + n, first + n + 1)[0].text) for n in (0, 249, 250, 599)] == [
        f"Line\n{n}" for n in (0, 249, 250, 599)
    ]
    public = [str(entry.text) for _, entry in file.public_log(first, first + 600, 600, False)]
    assert public == [f"Line\n{n}" for n in range(2, 600, 3)]
    with closing(sqlite3.connect(file.path)) as db, db:
        db.execute("UPDATE log SET entry = (SELECT entry FROM log WHERE id = ?1 - 250) WHERE id = ?1", (first + 251,))
    slayers.reopen()
    lines = slayers.table.file.log(first, first + 600)
    assert [n for n, entry in enumerate(lines) if entry.text.key == "file.damaged_line"] == list(range(250, 500))


def test_a_patch_leads_from_each_text_to_the_other():
    random = Random(1)

    def some(most):
        words = ("".join(random.choices('aä,"[', k=random.randrange(40))) for _ in range(random.randrange(most)))
        return [random.choice((word, [word, 1], 7)) for word in words]

    for _ in range(300):
        old = some(random.choice((40, 900)))
        new = list(old)
        for _ in range(random.randrange(4)):
            at = random.randint(0, len(new))
            new[at : at + random.randrange(3)] = some(3)
        if random.random() < 0.5:
            old, new = ({"a": random.randrange(2), "list": values, "z": some(3)} for values in (old, new))
        before, after = (json.dumps(values, ensure_ascii=False, separators=(",", ":")) for values in (old, new))
        change = json.loads(json.dumps(patches.between(before, after)))
        assert (patches.applied(change, before, False), patches.applied(change, after, True)) == (after, before)


def test_backups_take_at_most_three_times_the_campaign_and_restore_whole(slayers, home, monkeypatch):
    monkeypatch.setattr(backups, "ALWAYS_ALLOWED", 0)
    pictures = {hashlib.sha256(data := Random(n).randbytes(100_000)).hexdigest(): data for n in range(10)}
    slayers.table.perform(lambda play: (play.pictures.update(pictures), play.update(title="With maps")))
    for evening in range(30):
        slayers(f"note {Random(evening).randbytes(4000).hex()}")
        slayers.reopen()
    taken = sum(path.stat().st_size for path in (home / "backups").rglob("*") if path.is_file())
    assert taken <= 3 * slayers.table.file.path.stat().st_size
    kept = backups.of(slayers.table.file.path)
    assert len(kept) > 3

    restored = backups.restore(kept[0])
    (home / "backups").rename(home / "gone")
    with closing(Table(restored)) as table:
        assert {digest: table.file.picture(digest) for digest in pictures} == pictures
        assert list(table.log()) == list(slayers.table.log())


@pytest.mark.parametrize("newest_first", [False, True])
def test_the_players_log_is_read_past_private_lines(slayers, newest_first):
    slayers(*(f"{'secret ' if n % 3 else ''}roll {n}" for n in range(60)))
    totals = [entry.text.args["total"] for entry in slayers.table.log(True, newest_first)]
    assert totals == sorted(range(0, 60, 3), reverse=newest_first)


def test_a_group_s_turns_an_area_spell_and_a_dragon_stay_within_3_kb(slayers):
    slayers("rules rulebook", "rule group_like_foes on", "add ready-made wizard", "add ready-made fighter")
    slayers("place party 5 5", "set Ivrel Hedda max_life 200", "give Ivrel Fireball", "force use Ivrel Fireball")
    lines = ["add 8 Giant rat at 7 5", "add 5 Orc at 15 15", "force cast Ivrel at 15 15 dice 1", "fight"]
    sizes = [stored(slayers) for line in lines if slayers(line)]
    for _ in range(8):
        slayers("play group" if slayers.state.active.side == "foe" else "next")
        sizes.append(stored(slayers))
    sizes += [stored(slayers) for line in ("end fight", "pass 1 days", "add Adult dragon") if slayers(line)]
    assert max(sizes) <= 3000


def test_every_shipped_creature_comes_and_goes_within_3_kb(slayers):
    slayers("rules rulebook")
    sizes = {}
    for creature in bestiary.shipped():
        slayers(f'add 8 "{creature.name}"')
        sizes[creature.name] = stored(slayers)
        slayers.table.perform(lambda play: by_hand.delete(play, *play.state.units))
        sizes[f"{creature.name}, deleted"] = stored(slayers)
    assert {name: size for name, size in sizes.items() if size > 3000} == {}


def test_a_hero_who_knows_much_learns_more_and_is_copied_within_3_kb(slayers):
    slayers("add ready-made wizard", "award heroes 20000")
    lines = [f'force learn Ivrel "{talent.name}"' for talent in list(rulebook.talents().values())[:20]]
    lines += [f'force give Ivrel "{spell.name}"' for spell in list(rulebook.spells().values())[:20]]
    lines += ["duplicate Ivrel", "bestiary keep Ivrel", "delete Ivrel"]
    sizes = {line: stored(slayers) for line in lines if slayers(line)}
    assert {line: size for line, size in sizes.items() if size > 3000} == {}
    whole = slayers.state
    slayers("jump to 0", f"jump to {slayers.table.position.head}")
    assert slayers.state == whole


def test_a_field_between_two_that_change_is_not_stored():
    notes = [Random(n).randbytes(20).hex() for n in range(900)]
    before, after = ({"points": n, "notes": notes, "talents": ["a"] * n} for n in (1, 2))
    change = patches.between(*(json.dumps(record, separators=(",", ":")) for record in (before, after)))
    assert [(was, now) for _, was, now in change["splices"]] == [("1", "2"), ("", ',"a"')]


def test_the_dictionaries_that_files_are_packed_with_never_change():
    assert zlib.crc32(packing.dictionary()) == 1449671185
    assert [zlib.crc32(path.read_bytes()) for path in packing.RULEBOOKS] == [2360836335, 346013912]


def test_a_long_step_that_is_cut_short_is_damage():
    data = Random(1).randbytes(5000)
    assert packing.unpacked(packing.packed(data)) == data
    with pytest.raises(ValueError, match="ended before"):
        packing.unpacked(packing.packed(data)[:-9])
