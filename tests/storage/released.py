"""Run by the released Referee of format 1, in its own source tree: writes random campaigns, and what they hold."""

import json
import sys
from contextlib import suppress
from pathlib import Path
from random import Random

from referee.errors import RefereeError

from referee import examples
from referee.slayers import library
from tests.console.lines import SLOW, any_line
from tests.fixtures.make import add_pictures
from tests.gm import Gm

ONWARD = {"wizard": ("step", "progress turn", "undo"), "slayers": ("fight", "next", "undo")}


def write(path, game, random, lines):
    gm = Gm(examples.create(path, game, random.choice(("jsdsh", "rulebook")), seed=1))
    if game == "slayers":
        gm.table.perform(lambda play: add_pictures(play, gm.unit("Borin").id))
        library.keep(gm.unit("Borin"), gm.table.file.picture(gm.unit("Borin").portrait))
    for _ in range(lines):
        with suppress(RefereeError):
            line = any_line(game, gm.state, random, without=(*SLOW, "jump", "portrait", "bestiary"))
            gm(random.choice(ONWARD[game]) if random.random() < 0.2 else line)
    last = gm.table.position.last_step
    moments = []
    for step in range(last + 1):
        gm.table.jump(step)
        moments.append({"state": gm.state.model_dump(mode="json"), "lines": gm.table.position.log_end})
    logs = [[[entry.text.key, entry.tone] for entry in gm.table.log(players)] for players in (False, True)]
    gm.table.jump(head := random.randint(last // 2, last))
    gm.table.close()
    path.with_suffix(".json").write_text(json.dumps({"head": head, "moments": moments, "logs": logs}))


if __name__ == "__main__":
    folder, campaigns, lines = Path(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3])
    for seed in range(campaigns):
        write(folder / f"{seed}.referee", ("slayers", "wizard")[seed % 2], Random(seed), lines)
