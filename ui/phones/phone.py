"""One phone: whom it holds, what it has open, and what it was last shown."""

from collections import defaultdict, deque
from dataclasses import dataclass, field

from referee.base.errors import Forbidden
from referee.base.text import Text
from referee.engine.intents import Viewer
from referee.storage.guests import Guest
from ui.phones.page import Page
from ui.phones.rendering import Rendering
from ui.phones.wire import Part, Tap

# A tap may be for a screen that has been replaced on its way.
_KEPT_RENDERINGS = 8


@dataclass(eq=False)
class Phone:
    guest: Guest
    # None is the first page of the first tab, or for a phone without a hero the choice of one.
    page: Page | None = None
    # By tab, the page that it was left on.
    left_on: dict[str, Page] = field(default_factory=dict)
    streams: int = 0
    # Why its deed came to nothing while it waited.
    notice: Text | None = None
    # The whispers and the handout that the player has put away.
    whispers_read: int = 0
    closed_handout: object = None
    screen: dict[str, Part] = field(default_factory=dict)
    _renderings: defaultdict[str, deque[tuple[str, Rendering]]] = field(
        default_factory=lambda: defaultdict(lambda: deque(maxlen=_KEPT_RENDERINGS))
    )

    @property
    def viewer(self) -> Viewer:
        return Viewer(self.guest.heroes, language=self.guest.language)

    def open(self, page: Page | None) -> None:
        self.page = page
        if page:
            self.left_on[page.tab] = page

    def start_over(self) -> None:
        """What was picked for one hero means nothing for another."""
        self.page = None
        self.left_on.clear()

    def put(self, name: str, rendering: Rendering) -> bool:
        """Says whether it looks different. If not, nothing is sent, so a secret step leaves no trace."""
        version, old = rendering.version, self.screen.get(name)
        if old and old.version == version:
            self._renderings[name][-1] = version, rendering
            return False
        self._renderings[name].append((version, rendering))
        self.screen[name] = Part(old.stamp + 1 if old else 1, version, rendering.html)
        return True

    def touched(self, tap: Tap) -> Rendering:
        """What the player was looking at."""
        for version, rendering in reversed(self._renderings.get(tap.part, deque())):
            if version == tap.version:
                return rendering
        raise Forbidden("rights.outdated")
