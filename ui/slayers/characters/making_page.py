"""Making a hero by the book, on one page that shows what is allowed and what is left to spend."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple
from weakref import WeakKeyDictionary

from PySide6.QtGui import QEnterEvent
from PySide6.QtWidgets import QGridLayout

from referee.base.text import Text, number, text, tr, words
from referee.engine.units import stat_name
from referee.slayers.book import classes
from referee.slayers.commands.characters import creation
from referee.slayers.model import money
from referee.slayers.model.character import ATTRIBUTES, DERIVED, Character, StatName
from referee.slayers.model.entries import Entry
from referee.slayers.model.gear import Ware
from referee.slayers.model.state import SlayersState
from referee.slayers.queries.characters import belongings, describing, hero_draft, learnable, market
from referee.slayers.queries.characters.hero_draft import Draft
from ui import theme
from ui.desk import Desk, Job
from ui.panels.side_panel import Page
from ui.slayers.characters.page_parts import Columns
from ui.slayers.navigation import Navigator
from ui.widgets.basics import Button, Choice, Label, boxed, column, heading, row, tip
from ui.widgets.cards import CardRow, Cards, Links, SectionHeading
from ui.widgets.fields import Input, Picker
from ui.widgets.stable_groups import Keyed

# In the book's order: two for each attribute.
_PROPERTIES: tuple[StatName, ...] = ("strength", "hardness", "movement", "skill", "mind", "aura")
# A half-made hero waits while the GM looks at something else.
_unfinished: WeakKeyDictionary[Desk[SlayersState], Draft] = WeakKeyDictionary()


class _Option(NamedTuple):
    text: str
    # The draft that choosing it gives.
    then: Callable[[], Draft]
    chosen: bool = False
    about: str = ""
    allowed: bool = True
    name: str = ""


class _Toggle(Button):
    def __init__(self, tell: Callable[[str], None]) -> None:
        super().__init__("", elide=True)
        self.about, self._tell = "", tell

    def enterEvent(self, event: QEnterEvent) -> None:
        if self.about:
            self._tell(self.about)


class _Toggles(Keyed[_Toggle]):
    def __init__(self, across: int, take: Callable[[Draft], None], tell: Callable[[str], None]) -> None:
        super().__init__(lambda _: _Toggle(tell), across, spacing=3)
        self._take = take
        # Lower than other buttons, so that a laptop shows every choice at once.
        self.setStyleSheet("QPushButton { padding-top: 3px; padding-bottom: 3px }")

    def put(self, options: Sequence[_Option]) -> None:
        for button, option in zip(self.keep(range(len(options))), options, strict=True):
            button.put(option.text)
            button.setAccessibleName(option.name or option.text)
            button.mark(option.chosen)
            button.setEnabled(option.allowed or option.chosen)
            button.about, button.act = option.about, partial(self._choose, option)

    def _choose(self, option: _Option) -> None:
        self._take(option.then())


class MakingPage(Page):
    wide = True
    own_heading = True

    def __init__(self, view: Navigator, blank: Callable[[], None]) -> None:
        super().__init__()
        self.title = tr("action.new_hero")
        self._view, self._desk = view, view.desk
        self.draft = _unfinished.get(view.desk) or Draft()
        self.name = Input(tr("field.name"), tr("making.name"))
        self.name.setFont(theme.font(16, True))
        self.name.setMaxLength(100)
        self.name.setText(self.draft.name)
        self.name.textEdited.connect(lambda: self._keep(self.draft))
        self.button = Button(tr("making.create"), self._create, "primary")
        self._about = Label(tr("making.hint"), "dim", wrap=True)
        self._about.setFixedHeight(2 * self._about.fontMetrics().lineSpacing() + 4)
        toggles = partial(_Toggles, take=self._take, tell=self._about.put)
        self.ready_made, self.races, self.callings = toggles(5), toggles(3), toggles(3)
        self.points = {stat: toggles(5) for stat in (*ATTRIBUTES, *_PROPERTIES)}
        self.talents, self.spells, self.weapons, self.armour = toggles(2), toggles(3), toggles(2), toggles(2)
        self.bonuses = {
            field: Picker(tr(f"making.{field}"), partial(self._pick_bonus, field))
            for field in ("race_bonus", "class_bonus")
        }
        self._values = {stat: Label(size=15, bold=True) for stat in DERIVED}
        self._totals = {stat: Label(bold=True) for stat in self.points}
        self._headings = {part: SectionHeading() for part in ("attributes", "properties", "talents", "spell", "kit")}
        self.supplies = Cards()
        self.languages = Input(tr("field.languages"), tr("making.languages"))
        self.languages.setText(self.draft.languages)
        self.languages.textEdited.connect(lambda: self._keep(self.draft))
        self.subjects = Keyed(self._subject_field)
        self._lay_out(blank)

    def _lay_out(self, blank: Callable[[], None]) -> None:
        others = Links()
        importing = Choice(tr("making.import"), partial(self._view.files.ask_to_import, "hero"))
        others.put([importing, Choice(tr("making.blank"), blank)])
        ready = row(heading(tr("making.ready_made")), self.ready_made, others, spacing=10)
        ready.setStretch(1, 1)
        self._cards = {
            stat: boxed(
                column(Label(str(stat_name(stat)), "dim", 10, elide=True), value, spacing=0, margins=(7, 2, 2, 2)),
                "card",
            )
            for stat, value in self._values.items()
        }
        naming = row(self.name, *self._cards.values(), self.button, spacing=4)
        for index in range(1 + len(self._cards)):
            naming.setStretch(index, 1 if index else 2)
        bonuses = [column(SectionHeading(tr(f"making.{field}")), box, spacing=3) for field, box in self.bonuses.items()]
        heads = self._headings
        self.columns = Columns(
            (
                *(SectionHeading(tr("making.race_and_class")), self.races, self.callings),
                *(heads["attributes"], self._grid(ATTRIBUTES), heads["properties"], self._grid(_PROPERTIES)),
                row(*bonuses),
                self.languages,
            ),
            (heads["spell"], self.spells, heads["talents"], self.talents, self.subjects),
            (heads["kit"], self.supplies, self.weapons, SectionHeading(tr("goods.armour")), self.armour),
        )
        top = column(ready, naming, self._about, margins=(16, 10, 12, 0))
        column(top, self.columns, spacing=0, on=self)

    def _grid(self, stats: Sequence[StatName]) -> QGridLayout:
        grid = QGridLayout()
        grid.setVerticalSpacing(3)
        grid.setColumnMinimumWidth(0, 72)
        grid.setColumnMinimumWidth(2, 28)
        grid.setColumnStretch(1, 1)
        for index, stat in enumerate(stats):
            for place, widget in enumerate((Label(str(stat_name(stat))), self.points[stat], self._totals[stat])):
                grid.addWidget(widget, index, place)
        return grid

    def begin(self) -> None:
        self.name.setFocus()

    def refresh(self) -> None:
        draft, hero = self.draft, self.draft.hero()
        self._put_origins(draft)
        self._put_points(draft, hero)
        self._put_learning(draft, hero)
        self._put_kit(draft, hero)
        for stat, value in self._values.items():
            value.put(number(hero.value(stat)))
            self._cards[stat].setToolTip(tip(str(stat_name(stat)), hero.terms(stat)))

    def _put_origins(self, draft: Draft) -> None:
        callings = classes.callings()
        made = {key: hero_draft.ready_made(key) for key in callings}
        self.ready_made.put(
            [
                _Option(
                    words(callings[key].title),
                    partial(self._ready_made, ready),
                    ready == draft.but(name=ready.name, languages=""),
                    f"{ready.name}: {classes.standing(ready.hero())}",
                    name=tr("making.ready_one", calling=callings[key].title),
                )
                for key, ready in made.items()
            ]
        )
        self.races.put(
            [
                _Option(
                    words(race.title), partial(draft.but, race=key), key == draft.race, _told(race.title, race.about)
                )
                for key, race in classes.races().items()
            ]
        )
        self.callings.put(
            [
                _Option(
                    words(calling.title),
                    partial(draft.with_calling, key),
                    key == draft.calling,
                    _told(calling.title, calling.about),
                )
                for key, calling in callings.items()
            ]
        )

    def _put_points(self, draft: Draft, hero: Character) -> None:
        self._put_heading("attributes", draft.attribute_points)
        self._put_heading("properties", draft.property_points)
        for stat, toggles in self.points.items():
            allowed = hero_draft.ATTRIBUTE_VALUES if stat in ATTRIBUTES else hero_draft.PROPERTY_VALUES
            now = draft.points(stat)
            toggles.put(
                [
                    _Option(str(n), partial(draft.with_points, stat, n), n == now, name=f"{stat_name(stat)} {n}")
                    for n in allowed
                ]
            )
            self._totals[stat].put(f"→ {number(hero.value(stat))}" if hero.value(stat) != now else "", "good")
        favoured = classes.races()[draft.race].favours, classes.callings()[draft.calling].favours
        for picker, stats, chosen in zip(self.bonuses.values(), favoured, draft.bonuses, strict=True):
            picker.put([(stat, f"{stat_name(stat)} +1") for stat in stats], chosen)

    def _put_learning(self, draft: Draft, hero: Character) -> None:
        def talent(entry: Entry) -> _Option:
            rank = learnable.rank_of(hero, entry)
            title = words(describing.ranked(entry, rank) if rank else entry.title)
            return _Option(title, partial(draft.with_talent, entry), rank > 0, _about(entry), name=words(entry.title))

        def spell(entry: Entry) -> _Option:
            is_chosen = entry == draft.spell
            then = partial(draft.but, spell=None if is_chosen else entry)
            return _Option(words(entry.title), then, is_chosen, _about(entry))

        spells = hero_draft.spells_for(self._desk.state, draft)
        self._put_heading("talents", draft.talent_points)
        self._put_heading("spell", int(draft.spell is None))
        self._headings["spell"].setVisible(bool(spells))
        self.talents.put(
            sorted(map(talent, hero_draft.talents_for(self._desk.state, draft)), key=lambda option: option.name)
        )
        self.spells.put(sorted(map(spell, spells), key=lambda option: option.text))
        self.subjects.keep([owned.entry for owned in hero.talents if owned.entry.choice == "text"])

    def _subject_field(self, talent: Entry) -> Input:
        def keep(typed: str) -> None:
            self._keep(self.draft.but(subjects=self.draft.subjects | {talent.key: typed}))

        question = tr("making.subject", talent=talent.title)
        field = Input(question, question)
        field.setMaxLength(100)
        field.setText(self.draft.subjects.get(talent.key, ""))
        field.textEdited.connect(keep)
        return field

    def _put_kit(self, draft: Draft, hero: Character) -> None:
        def option(ware: Ware) -> _Option:
            warning = market.warning(hero, ware)
            about = _told(ware.title, describing.dotted((money.in_coins(ware.price), describing.figures(ware))))
            return _Option(
                f"{words(ware.title)} · {number(ware.price / money.COINS['gold'])}",
                partial(draft.with_ware, ware),
                ware in draft.bought,
                f"{about}. {warning}" if warning else about,
                warning is None and ware.price <= draft.copper,
                words(ware.title),
            )

        self.weapons.put(sorted(map(option, hero_draft.within_purse("weapons")), key=lambda option: option.name))
        self.armour.put(list(map(option, hero_draft.within_purse("armour"))))
        wares = [*hero_draft.within_purse("potions"), *hero_draft.within_purse("supplies")]
        buying = [
            Choice(f"{words(ware.title)}\t{money.in_coins(ware.price)}", partial(self._take, draft.with_ware(ware)))
            for ware in wares
            if ware.price <= draft.copper
        ]
        left = tr("making.kit", sum=text("money.gold", count=max(0, draft.copper) / money.COINS["gold"]))
        self._headings["kit"].put(left, [Choice(tr("making.supplies"), choices=buying)])
        self.supplies.put([self._bought(draft, ware) for ware in wares if ware in draft.bought])

    def _bought(self, draft: Draft, ware: Ware) -> CardRow:
        without = draft.but(bought=tuple(other for other in draft.bought if other != ware))
        remove = Choice(tr("window.remove"), partial(self._take, without))
        return CardRow(ware.id, words(belongings.counted(ware, draft.bought.count(ware))), links=[remove])

    def _put_heading(self, part: str, left: int) -> None:
        state = tr("making.left" if left > 0 else "making.over", count=abs(left))
        title = f"{tr(f'making.{part}')} · {state}" if left else tr(f"making.{part}")
        self._headings[part].title.put(title.upper(), "accent" if left > 0 else "foe" if left else "dim")

    def _ready_made(self, ready: Draft) -> Draft:
        """A name that the GM has typed stays."""
        ours = {hero_draft.ready_made(calling).name for calling in classes.callings()}
        if self.name.text() in ("", *ours):
            self.name.setText(ready.name)
        return ready

    def _pick_bonus(self, field: str, stat: StatName) -> None:
        self._take(self.draft.but(**{field: stat}))

    def _keep(self, draft: Draft) -> None:
        self.draft = _unfinished[self._desk] = draft.but(name=self.name.text(), languages=self.languages.text())

    def _take(self, draft: Draft) -> None:
        self._keep(draft)
        self.refresh()

    def _create(self) -> None:
        self._desk.run(Job(partial(creation.create, draft=self.draft), then=partial(_made, self._view)))


def _made(view: Navigator) -> None:
    """The new hero is selected, so that a click on the map places it."""
    _unfinished.pop(view.desk, None)
    view.side.close_sheet()
    view.use_tool("select")
    view.desk.select([max(view.state.units)])


def _told(title: Text | str, about: Text) -> str:
    return f"{words(title)}: {about}"


def _about(entry: Entry) -> str:
    return f"{_told(entry.title, describing.summary(entry))} ({tr(f'sheet_page.{entry.applied}')})"
