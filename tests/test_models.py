"""A misspelt name is an error, and what is remembered cannot go stale."""

from random import Random

import pytest

from referee.base.caching import remembered, remembered_each
from referee.base.model import Model
from referee.base.text import catalogue
from referee.dice.source import Dice
from referee.engine.play import Play


class Bag(Model):
    coins: int = 1
    label: str = ""


def test_a_misspelt_field_collection_or_stat_is_an_error(slayers):
    slayers("add hero Ada")
    unit, play = slayers.unit("Ada"), Play(slayers.state, Dice(""))
    with pytest.raises(TypeError, match="slayer_pints"):
        unit.but(slayer_pints=3)
    with pytest.raises(AttributeError, match="mapz"):
        play.store("mapz", 1, None)
    with pytest.raises(LookupError, match="defence"):
        unit.value("defence")


def test_an_answer_is_kept_only_by_copies_that_differ_in_what_it_ignores():
    asked = []

    @remembered("label")
    def doubled(bag):
        asked.append(bag.coins)
        return 2 * bag.coins

    bag = Bag()
    assert [doubled(bag), doubled(bag.but(label="x")), doubled(bag.but(coins=5)), doubled(bag)] == [2, 2, 10, 2]
    assert asked == [1, 5]


def test_what_a_remembered_function_ignores_it_cannot_read():
    with pytest.raises(AttributeError, match="label"):
        remembered("label")(lambda bag: bag.label)(Bag())


def test_the_answers_for_a_collection_follow_every_change():
    def worth(bag, bonus, *, rate):
        return (bag.coins + (bonus or 0)) * rate or None

    random, kept, bags, bonuses, rate = Random(1), remembered_each(worth), {}, {}, 1
    for _ in range(2000):
        key, number = random.randrange(6), random.randrange(3)
        match random.randrange(6):
            case 0:
                bags = {other: bag for other, bag in bags.items() if other != key}
            case 1:
                bonuses = {key: number, random.randrange(6): 1}
            case 2:
                bags, rate = dict(reversed(bags.items())), random.choice((rate, rate, number))
            case _:
                bags = bags | {key: Bag(coins=number)}
        anew = [(key, worth(bag, bonuses.get(key), rate=rate)) for key, bag in bags.items()]
        assert list(kept(bags, bonuses, rate=rate).items()) == [pair for pair in anew if pair[1] is not None]


def test_of_a_collection_only_what_is_replaced_is_worked_out_anew():
    asked, bags = [], {1: Bag(coins=1), 2: Bag(coins=2)}
    coins = remembered_each(lambda bag: asked.append(bag.coins) or bag.coins)
    assert [coins(bags), coins({2: bags[2]}), coins(bags | {2: Bag(coins=5)})] == [{1: 1, 2: 2}, {2: 2}, {1: 1, 2: 5}]
    assert asked == [1, 2, 5]


def test_a_file_managers_litter_among_the_languages_is_ignored(tmp_path, monkeypatch):
    folder = tmp_path / "languages" / "en"
    folder.mkdir(parents=True)
    (folder / "common.json").write_text('{"a": {"b": "c"}}')
    for litter in (".DS_Store", "._common.json", "Thumbs.db"):
        (folder / litter).write_bytes(b"\0\xff")
    monkeypatch.setattr("referee.base.shipped.FOLDER", tmp_path)
    assert catalogue.__wrapped__("en") == {"a.b": "c"}
