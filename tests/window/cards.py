"""The cards of the inspector, as a GM's hands find them."""

from PySide6.QtWidgets import QScrollArea

from ui.widgets.cards import Card


def card(hands, title):
    return hands.find(Card, title, hands.view.inspector)[0]


def take(hands, title):
    found = card(hands, title)
    for area in hands.view.side.findChildren(QScrollArea):
        if area.isAncestorOf(found):
            area.ensureWidgetVisible(found)
    hands.click(found)


def titles(section):
    return [widget.shown.title for widget in section.cards.widgets.values()]
