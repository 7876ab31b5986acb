"""A room's page: its text with links, then its creatures, treasure and experience."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Protocol

from referee.base.text import local_name, tr, words
from referee.exchange.guessing import rooms as guessing
from referee.slayers.commands.adventure import encounters, loot, rooms
from referee.slayers.model.adventure import Encounter, Reward, Room, Treasure
from referee.slayers.queries import ownership
from referee.slayers.queries.adventure import room_key
from referee.slayers.queries.prose import lookup, page_text, treasure
from ui import icons
from ui.desk import Job
from ui.panels.side_panel import Page
from ui.slayers.adventure import links
from ui.slayers.adventure.room_cards import Line, RoomSection
from ui.slayers.adventure.room_forecast import RoomForecast
from ui.slayers.adventure.room_text import RoomText, TextParts
from ui.slayers.importing.question_cards import QuestionCards
from ui.slayers.navigation import Navigator
from ui.slayers.things.room_things import RoomThings
from ui.widgets.basics import STRETCH, Button, Choice, Label, column, pop_up, row, scrolling
from ui.widgets.cards import CardRow, Links


class Guide(Protocol):
    """What a room's page leaves to the feature that opens it."""

    view: Navigator

    def open_room(self, room_id: int) -> None: ...
    def edit_room(self, room_id: int) -> None: ...
    def pin(self, room_ids: Sequence[int]) -> None: ...
    def room_menu(self, room_id: int) -> list[Choice]: ...
    def room_links(self, room_id: int) -> list[Choice]: ...
    def follow_link(self, link: page_text.Link, room_id: int) -> None: ...


class RoomPage(Page):
    own_heading = True

    def __init__(self, guide: Guide, room_id: int) -> None:
        super().__init__()
        self.guide, self.desk, self.room_id = guide, guide.view.desk, room_id
        self.links: list[page_text.Link] = []
        self._written_for: tuple[object, ...] = ()
        self.key, self.name = Label(colour="accent", size=16, bold=True), Label(size=16, bold=True, wrap=True)
        edit = Button(tr("room.edit"), partial(guide.edit_room, room_id), "flat", "pencil")
        self.more = Button(
            tr("room.more"), lambda: pop_up(guide.room_menu(room_id), self.more), "flat", "dots-vertical"
        )
        close = Button(tr("window.close_sheet"), self.finished.emit, "flat", "close")
        for button in (edit, self.more, close):
            button.setFixedWidth(22)
        head = row(self.key, self.name, edit, self.more, close, spacing=4, margins=(12, 8, 8, 0))
        head.setStretchFactor(self.name, 1)
        self.ways = Links()
        self.text = RoomText(self._follow, self._link_menu, self._link_tip, self.desk.doing(rooms.show_passage))
        self.parts = TextParts(self._turn_page)
        self.creatures = self._section("creatures", guessing.add_creatures, lookup.creature_titles)
        self.treasure = self._section("treasure", loot.add_written, lookup.thing_titles)
        self.rewards = self._section("experience", loot.add_reward_written, lambda _: ())
        self.forecast = RoomForecast(self.desk, room_id)
        self.things = RoomThings(guide.view, room_id)
        self.questions = QuestionCards(guide.view, lambda room_id: guide.pin([room_id]))
        parts = (
            self.questions,
            self.text,
            self.parts,
            self.creatures,
            self.forecast,
            self.treasure,
            self.things,
            self.rewards,
        )
        self.area = scrolling(*parts, margins=(12, 4, 12, 8))
        column(head, row(self.ways, STRETCH, margins=(10, 0, 8, 0)), self.area, spacing=2, on=self)

    def refresh(self) -> None:
        state = self.desk.state
        if (room := room_key.listed(state).get(self.room_id)) is None:
            self.finished.emit()
            return
        self.title = room.heading
        self.key.put(room.key or "")
        self.key.setVisible(room.key is not None)
        self.name.put(room.title)
        self.ways.put(self.guide.room_links(self.room_id))
        shown = self.parts.part_of(room.text)
        if (basis := (shown, id(state.bestiary), id(state.tables), len(state.rooms))) != self._written_for:
            self._written_for = basis
            self._page = page_text.of(ownership.seen_from(state, self.room_id), room.but(text=shown))
        self.links = self._page.links
        self.text.put(self._page.blocks)
        self.creatures.put([self._creatures(room, *entry) for entry in enumerate(room.creatures)])
        self.questions.put([self.room_id] if self.room_id in state.rooms else [])
        self.forecast.refresh()
        self.treasure.put([self._find(*entry) for entry in enumerate(room.treasure)], list(self._treasure_links(room)))
        self.things.refresh()
        self.rewards.put([self._reward(*entry) for entry in enumerate(room.rewards)])

    def end(self) -> None:
        self.forecast.stop()

    def _turn_page(self) -> None:
        self.refresh()
        self.area.verticalScrollBar().setValue(0)

    def _section(self, name: str, rule: Callable[..., None], known: Callable[..., Iterable[str]]) -> RoomSection:
        def add(typed: str, then: Callable[[], None]) -> None:
            self.desk.run(Job(lambda play: rule(play, self.room_id, typed), then=then))

        title, example = tr(f"room.{name}"), tr(f"room.{name}_example")
        return RoomSection(title, example, f"room {self.room_id} {name}", add, lambda: known(self.desk.state))

    def _do(self, rule: Callable[..., object], *args: object) -> Callable[..., None]:
        return self.desk.doing(rule, self.room_id, *args)

    def _follow(self, place: int) -> None:
        self.guide.follow_link(self.links[place], self.room_id)

    def _link_menu(self, place: int) -> list[Choice]:
        return links.other_ways(self.guide.view, self.links[place])

    def _link_tip(self, place: int) -> str:
        return tr(f"room.link_{self.links[place].kind}")

    def _creatures(self, room: Room, index: int, group: Encounter) -> Line:
        state = ownership.seen_from(self.desk.state, self.room_id)
        left, creature = room_key.standing(state, group), lookup.creature_of(state, group)
        if not group.units:
            note, link = "", Choice(tr("room.place"), self._do(encounters.place, index))
        elif any(unit.id in state.hidden or unit.disguise for unit in left):
            note = tr("room.hidden") if any(unit.id in state.hidden for unit in left) else ""
            link = Choice(tr("room.reveal"), self._do(encounters.reveal, index))
        else:
            note, link = "" if left else tr("room.beaten"), Choice()
        scale = [
            Choice(tr(f"room.per_{per}"), self._do(encounters.scale, index, per), group.per == per) for per in (0, 1, 2)
        ]
        menu = [
            Choice(tr("room.select"), partial(self.guide.view.select, [unit.id for unit in left]) if left else None),
            Choice(),
            *scale,
            Choice(),
            Choice(tr("room.remove"), self._do(encounters.remove, index)),
        ]
        card = CardRow(
            index,
            f"{group.dice} {local_name(group.creature)}"
            if group.dice and not group.units
            else local_name(group.creature),
            note=note if creature or group.units else tr("room.not_in_bestiary"),
            links=[link] if link.text else [],
            summary=words(encounters.remarks(group)),
            act=partial(self.guide.follow_link, page_text.Link("creature", group.creature), self.room_id),
            menu=menu,
            icon=icons.of_role("object" if group.is_object else creature.role if creature else "monster"),
            icon_colour="foe" if (left or not group.units) and not group.is_object else "dim",
            faded=bool(group.units) and not left,
        )
        number = None if group.dice and not group.units else room_key.number_left(state, group)
        return Line(card, number, self._do(encounters.set_number, index))

    def _treasure_links(self, room: Room) -> Iterator[Choice]:
        tables = ownership.at_hand(
            self.desk.state, "tables", ownership.owner(self.desk.state, "rooms", self.room_id)
        ).values()
        if tables:
            rolls = [Choice(table.title, self._do(loot.roll_into, table.title)) for table in tables]
            yield Choice(tr("room.roll_table"), choices=rolls)
        if sum(not find.taken for find in room.treasure) > 1:
            yield Choice(tr("room.all"), choices=self._takers(None, tr("room.share_all")))

    def _takers(self, index: int | None, sharing: str) -> list[Choice]:
        heroes = room_key.heroes(self.desk.state)
        each = [Choice(local_name(hero.name), self._do(loot.hand, index, hero.id)) for hero in heroes]
        return [
            *each,
            Choice(),
            Choice(tr("pile.lay_out"), self._do(loot.lay_out, index)),
            Choice(sharing, self._do(loot.share, index)),
        ]

    def _find(self, index: int, find: Treasure) -> Line:
        takers = self._takers(index, tr("room.share"))
        if treasure.lacks_table(self.desk.state, find):
            link = Choice(tr("dice_table.import"), partial(self.guide.view.files.ask_to_import, "tables"))
        elif find.table:
            link = Choice(tr("room.roll"), self._do(loot.roll_find, index))
        else:
            link = takers[-1] if find.is_coins else Choice(tr("room.give_to"), choices=takers)
        counted = not (find.is_coins or find.dice)
        card = CardRow(
            index,
            words(treasure.described(find, with_count=not counted)),
            note=tr("room.taken") if find.taken else "",
            links=[] if find.taken else [link],
            menu=[*([] if find.taken else takers), Choice(), Choice(tr("room.remove"), self._do(loot.remove, index))],
            act=None if find.taken else partial(self._rewrite, index, find),
            summary=find.note[:300],
            faded=find.taken,
        )
        return Line(card, find.count if counted else None, None if find.taken else self._do(loot.set_count, index))

    def _rewrite(self, index: int, find: Treasure) -> None:
        def enter(typed: str, then: Callable[[], None]) -> None:
            self.desk.run(Job(lambda play: loot.rewrite(play, self.room_id, index, typed), then=then))

        self.treasure.ask(enter, words(treasure.described(find)))

    def _reward(self, index: int, reward: Reward) -> Line:
        card = CardRow(
            index,
            tr("room.each", reason=reward.reason or tr("room.explored")),
            note=tr("room.awarded") if reward.awarded else "",
            links=[] if reward.awarded else [Choice(tr("room.award"), self._do(loot.award, index))],
            menu=[
                Choice(tr("room.award_again"), self._do(loot.award, index, True)),
                Choice(tr("room.remove"), self._do(loot.remove_reward, index)),
            ],
            faded=reward.awarded,
        )
        return Line(card, reward.experience, self._do(loot.set_experience, index))
