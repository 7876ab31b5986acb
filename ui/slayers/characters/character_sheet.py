"""The sheet of the selected character, which takes the map's place."""

from collections.abc import Hashable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QSize
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QIcon
from PySide6.QtWidgets import QWidget

from referee.base.text import local_name, tr
from referee.engine.intents import GM
from referee.slayers.commands.characters import roster, shop, stocking
from referee.slayers.queries.characters import belongings
from referee.slayers.views import parts
from referee.slayers.views.cards import Card
from referee.slayers.views.sheet import Sheet
from referee.slayers.views.things import Things
from ui import file_dialogs, files, icons, theme
from ui.desk import Job
from ui.map.pictures import picture_source
from ui.panels.modifiers import Modifiers
from ui.panels.side_panel import Page
from ui.slayers.characters.page_parts import Columns, Prompt, Unfolding
from ui.slayers.characters.sheet_forms import GoodForm, Particulars, RankForm
from ui.slayers.characters.sheet_offers import Offered, SheetOffers
from ui.slayers.characters.sheet_values import Values
from ui.slayers.drawn_cards import DrawnCards
from ui.slayers.fight.conditions import condition_choices
from ui.slayers.navigation import Navigator
from ui.widgets.basics import STRETCH, Button, Choice, Label, boxed, column, row, tip
from ui.widgets.cards import CardRow, Emblem, Links, Section, SectionHeading
from ui.widgets.fields import Field, NoteField, NumberField

_FACE = 52


class CharacterSheet(Page):
    wide = True
    own_heading = True

    def __init__(self, view: Navigator, offered: Offered | None = None) -> None:
        super().__init__()
        self.title = tr("action.sheet")
        self._view, self._desk = view, view.desk
        self._pictures = picture_source(view.desk.table.file.picture)
        self._shown: tuple[object, ...] = ()
        self._unit_id: int | None = None
        self._unfolded: Hashable = None
        # The GM has asked for a list of offers. Without that, talents show while there are points for them.
        self._is_offering = offered is not None
        self.setAcceptDrops(True)
        self.prompt = Prompt()
        self._drawn = DrawnCards(self._desk, self.prompt.asking)
        self.values, self.particulars = Values(self._desk), Particulars(self._desk)
        self.worn, self.pack, self.talents, self.abilities, self.spells = (Unfolding(self._form) for _ in range(5))
        self.offers = SheetOffers(self._desk, self.prompt, self._describe_newest)
        self.offers.offer(offered or "talent")
        self.conditions, self.modifiers = Section(), Modifiers(self._desk, has_turns=True)
        self.notes = NoteField(tr("field.notes"), lambda notes: self._edit({"notes": notes}))
        self.notes.setFixedHeight(110)
        self.purse, self._purse_links = Field(tr("sheet_page.money"), self._set_money), Links()
        self.purse.setToolTip(tip(tr("sheet_page.money_tip")))
        self._shows_particulars = False
        hiding = SectionHeading(tr("sheet_page.particulars"), [Choice(tr("sheet_page.fold"), self._fold)])
        self._particulars_box = boxed(column(hiding, self.particulars, spacing=3))
        self.pack.put_under_heading(row(Label(tr("sheet_page.money"), "dim"), self.purse, self._purse_links))
        self.columns = Columns(
            (self.values, self.worn, self.conditions, self.modifiers),
            (self._particulars_box, self.talents, self.offers, self.abilities),
            (self.spells, self.pack, SectionHeading(tr("field.notes")), self.notes),
        )
        self._body = boxed(column(self._head(), column(self.prompt, margins=(16, 0, 12, 0)), self.columns, spacing=4))
        self._nobody = Label(tr("table.nobody_selected"), "dim", wrap=True)
        self._nobody.setContentsMargins(16, 16, 16, 16)
        column(self._nobody, self._body, on=self)

    def _head(self) -> QWidget:
        self.face, self._emblem = Button("", look="flat", icon="account-box-outline"), Emblem(_FACE)
        self.face.setFixedSize(_FACE + 4, _FACE + 4)
        self.face.setIconSize(QSize(_FACE - 4, _FACE - 4))
        self._emblem.setParent(self.face)
        self._emblem.move(2, 2)
        self.name = Field(tr("field.name"), lambda name: self._edit({"name": name}), "flat")
        self.name.setFont(theme.font(21, True))
        self.name.returnPressed.connect(self._after_name)
        self._standing, self._next_level = Label(colour="dim", elide=True), Label(colour="dim", elide=True)
        self.experience = NumberField(tr("field.experience"), lambda to: self._edit({"experience": to}), "cell", 58)
        self.to_spend = Label(colour="accent", elide=True)
        self._spending = boxed(column(self.to_spend, margins=(10, 5, 10, 5)), "card")
        self._more = Button("")
        more = Button(tr("sheet_page.particulars"), self._fold, "link")
        told = self._standing, self.experience, self._next_level
        standing = row(*told, STRETCH, more, spacing=4, margins=(4, 0, 0, 0))
        self.name.setMinimumWidth(130)
        naming = row(self.name, self._spending, Button(tr("sheet_page.print"), self._print), self._more)
        naming.setStretch(0, 1)
        head = row(self.face, column(naming, standing, spacing=2), spacing=10)
        head.setContentsMargins(14, 8, 12, 0)
        head.setStretch(1, 1)
        box = boxed(head)
        box.setFixedHeight(_FACE + 16)
        return box

    def begin(self) -> None:
        if self._is_offering:
            self.offers.search.setFocus()

    def refresh(self) -> None:
        unit, state = self._view.character, self._desk.state
        self._body.setVisible(unit is not None)
        self._nobody.setVisible(unit is None)
        shown = (state.units, state.rules, state.own_entries, self._desk.selection)
        if unit is None or shown == self._shown:
            return
        self._shown = shown
        if unit.id != self._unit_id:
            self._unit_id, self._unfolded = unit.id, None
            self._shows_particulars = unit.calling is None and (unit.side == "hero" or not unit.kind)
            self.prompt.drop()
        sheet, things = Sheet(state, GM, unit.id), Things(state, GM, unit.id)
        self._put_head(sheet)
        self._put_lists(sheet, things)
        self.values.put(sheet)
        self.values.basics_heading.put(tr("sheet_page.basics"), self._spending_links(sheet))
        self.purse.put(str(things.purse))
        self._purse_links.put(self._drawn.choices(things.payments()))
        adding = Choice(tr("modifiers.add"), choices=condition_choices(self._view))
        self.conditions.put(tr("table.conditions"), list(map(self._drawn.row, sheet.conditions())), [adding])
        self.modifiers.put(unit)
        self.notes.put(unit.notes, f"unit {unit.id} notes")
        self._particulars_box.setVisible(self._shows_particulars and not self._is_offering)
        if self._shows_particulars:
            self.particulars.put(unit)

    def _put_head(self, sheet: Sheet) -> None:
        do, unit = self._desk.do, sheet.unit
        self.name.put(local_name(unit.name), subject=f"unit {unit.id} name")
        self._standing.put(f"{sheet.standing} ·")
        self.experience.put_number(unit.experience)
        self._next_level.put(str(sheet.of_experience))
        self._spending.setVisible(bool(sheet.to_spend))
        self.to_spend.put(tr("sheet_page.to_spend", parts=sheet.to_spend))
        portrait = Choice(tr("table.portrait"), self._ask_for_portrait)
        if unit.portrait:
            portrait = Choice(tr("table.no_portrait"), partial(do, roster.set_portrait, unit.id, None))
        self.face.put(portrait.text)
        self.face.act = portrait.act
        self.face.setIcon(QIcon(self._pictures(unit.portrait)) if unit.portrait else QIcon())
        self._emblem.setVisible(not unit.portrait)
        self._emblem.put(parts.badges(self._desk.state).get(unit.id), icons.of_role(unit.role))
        copying = Job(partial(roster.duplicate, unit_id=unit.id), then=self._select_newest)
        more = [
            Choice(tr("action.duplicate"), partial(self._desk.run, copying)),
            Choice(tr("table.to_bestiary"), partial(do, stocking.keep, unit.id)),
            portrait,
        ]
        self._more.offer(Choice(tr("sheet_page.other"), choices=more))

    def _put_lists(self, sheet: Sheet, things: Things) -> None:
        def link(offered: Offered, name: str) -> list[Choice]:
            return [Choice(tr(f"sheet_page.{name}"), partial(self.offer, offered))]

        unit = sheet.unit
        learn = "add_learn" if sheet.is_pupil else "add"
        offered = self.offers.offered if self._is_offering else None
        in_middle = offered in (None, "talent", "ability")
        rising = link("hero_class", "add_hero_class") if sheet.can_take_hero_class else []
        learning = [*rising, *link("talent", learn)]
        lists = {
            self.worn: ("worn", things.worn(), []),
            self.pack: ("pack", [make() for make in things.packed()], link("goods", "buy_or_give")),
            self.talents: ("talents", sheet.talents(), learning) if in_middle else ("talents", [], []),
            self.abilities: ("abilities", sheet.abilities(), link("ability", "add")) if in_middle else ("pack", [], []),
            self.spells: ("spells", sheet.spells(), link("spell", learn) if sheet.can_learn_spells else []),
        }
        for section, (title, cards, links) in lists.items():
            form = section.put(tr(f"sheet_page.{title}"), list(map(self._unfolding, cards)), links, self._unfolded)
            if isinstance(form, GoodForm):
                form.put(unit, self._drawn.choices(things.dealings(form.shelf, form.index)))
            elif isinstance(form, RankForm) and isinstance(self._unfolded, tuple):
                form.put(unit, getattr(unit, self._unfolded[1])[self._unfolded[2]])
        self.offers.setVisible(self._is_offering or (unit.side == "hero" and unit.talent_points > 0))
        if not self.offers.isHidden():
            self.offers.put(unit.id, Choice(tr("sheet_page.done"), self._stop_offering) if self._is_offering else None)

    def offer(self, offered: Offered) -> None:
        self._is_offering = True
        self.offers.offer(offered)
        self._redraw()
        self.columns.to_top()
        self.offers.search.setFocus()

    def _stop_offering(self) -> None:
        self._is_offering = False
        self.offers.offer("talent")
        self._redraw()

    def _spending_links(self, sheet: Sheet) -> list[Choice]:
        purchases = self._drawn.choices(sheet.other_purchases())
        return [Choice(tr("sheet_page.spend_otherwise"), choices=purchases)] if purchases else []

    def _unfolding(self, card: Card) -> CardRow:
        """A talent that a thing only lends has no menu, and no form either."""
        return self._drawn.row(card, partial(self._unfold, card.key) if card.menu else None)

    def _form(self, key: Any) -> QWidget:
        return GoodForm(self._desk, *key) if key[1] in belongings.SHELVES else RankForm(self._desk)

    def _unfold(self, key: Hashable) -> None:
        self._unfolded = None if key == self._unfolded else key
        self._redraw()

    def _fold(self) -> None:
        self._shows_particulars = self._particulars_box.isHidden()
        self._stop_offering()
        self.columns.to_top()

    def _redraw(self) -> None:
        self._shown = ()
        self.refresh()

    def _describe_newest(self, shelf: belongings.Shelf) -> None:
        if unit := self._view.character:
            self._unfolded = (unit.id, shelf, len(belongings.on_shelf(unit, shelf)) - 1)
            self._stop_offering()
            for section in (self.worn, self.pack, self.spells):
                if isinstance(form := section.rows.widgets.get(("form", self._unfolded)), GoodForm):
                    form.form.editors["name"].widget.setFocus()

    def _after_name(self) -> None:
        """A blank sheet is filled in with Enter after each value."""
        if (unit := self._view.character) and not unit.body:
            self.values.cards["body"].field.setFocus()

    def _select_newest(self) -> None:
        self._desk.select([max(self._desk.state.units)])

    def _set_money(self, typed: str) -> None:
        self._desk.do(shop.set_typed_money, self._unit_id or 0, typed)

    def _edit(self, changes: Mapping[str, Any]) -> None:
        if self._unit_id in self._desk.state.units:
            self._desk.do(roster.edit, self._unit_id, changes)

    def _print(self) -> None:
        from ui.slayers.characters import printed_sheet

        if unit := self._view.character:
            printed_sheet.ask_to_print(self._view, [unit])

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        """A picture dropped here is a portrait. Anywhere else in the window it is a map."""
        urls = event.mimeData().urls()
        event.setAccepted(bool(urls) and Path(urls[0].toLocalFile()).suffix.lower() in files.KINDS["portrait"])

    def dropEvent(self, event: QDropEvent) -> None:
        self.use_portrait(Path(event.mimeData().urls()[0].toLocalFile()))

    def use_portrait(self, path: Path) -> None:
        from referee.exchange import slayers_imports

        def read_for(unit_id: int) -> None:
            title = tr("window.reading", name=path.name)
            self._view.background.run(title, lambda _: slayers_imports.portrait(unit_id, path), self._desk.do)

        self._view.with_selected(read_for)

    def _ask_for_portrait(self) -> None:
        if path := file_dialogs.ask_to_open(self, tr("table.portrait").rstrip("…"), files.KINDS["portrait"]):
            self.use_portrait(path)
