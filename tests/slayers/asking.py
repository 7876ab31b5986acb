"""Short ways to set up a campaign, and to ask about it."""

from referee.console import typed
from referee.slayers.queries.combat.actions import Action
from referee.slayers.queries.combat.targeting import plan


def at_once(gm, *lines):
    """Sets the scene in one saved step, as each step waits for the disk."""

    def command(play):
        for line in lines:
            typed.parse(line, "slayers", play.state)(play)

    gm.table.perform(command)


def stats(gm, name, *wanted):
    values = gm.unit(name).stats
    return values[wanted[0]] if len(wanted) == 1 else tuple(values[stat] for stat in wanted)


def planned(gm, kind, attacker="Ann", target="Orc"):
    return plan(gm.state, Action(gm.unit(attacker).id, kind).against(gm.unit(target).id))


def values(gm, kind, attacker="Ann", target="Orc"):
    """The test values of an attack and of its defense."""
    found = planned(gm, kind, attacker, target)
    return found.attack.value, found.defense.value


def active(gm):
    return gm.state.active and gm.state.active.name


def order(gm):
    return [unit.name for unit in gm.state.order]


def turns(gm, count):
    """Passes the turn on so many times, and gives each round and actor, such as `2A`."""
    return " ".join(gm("next") and f"{gm.state.fight.round}{active(gm)}" for _ in range(count))


def modifiers(gm, name):
    return [modifier.name for modifier in gm.unit(name).modifiers]
