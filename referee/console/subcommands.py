"""What each verb of the command line does."""

import errno
import io
import json
import os
import re
import secrets
import sys
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from typing import Any

from referee.base import limits
from referee.base.errors import ChangedElsewhere, FileProblem, Malformed, RefereeError, Refusal, Unreadable
from referee.base.text import tr
from referee.campaign import reports
from referee.campaign.host import Host, PhoneServer
from referee.campaign.table import Outcome, Table
from referee.console import examples, typed
from referee.console.patterns import comment, split
from referee.dice import notation
from referee.dice.source import Dice
from referee.exchange import exporting, importing, source_file
from referee.storage import backups, error_log

_STEPS_A_LINE = 2_000


def run(options: Namespace, draw_map: exporting.MapDrawer, make_phones: Callable[[Host], PhoneServer] | None) -> int:
    try:
        if options.verb == "roll":
            return _roll(" ".join(options.expression))
        if options.verb == "new":
            return _new(options)
        with closing(Host(Table(options.file, _migrating), make_phones=make_phones)) as host:
            table = host.table
            if options.verb == "play":
                return _play(host, options)
            if options.verb == "show":
                _say(_shown(table, options))
            elif options.verb == "import":
                command = importing.command_for(options.source, table.game.name, table.state)
                _say(_retrying(table, partial(table.perform, command)))
                _warn(table)
            elif options.journal:
                _say(exporting.export_journal(table, options.out, options.players))
            else:
                _say(exporting.export(table, options.out, draw_map, options.players, options.bestiary))
        return 0
    except BrokenPipeError:
        raise
    except Exception as error:
        refused = _refused(error, getattr(options, "file", None))
        if options.verb == "play" and options.json:
            with suppress(FileProblem):
                _say(json.dumps(refused))
        print(refused["error"], file=sys.stderr)
        return 1


def _say(line: object) -> None:
    try:
        print(line, flush=True)
    except OSError as error:
        # Python would complain once more when it flushes on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        # Windows reports a closed pipe as an invalid argument.
        if isinstance(error, BrokenPipeError) or error.errno == errno.EINVAL:
            raise BrokenPipeError from error
        raise FileProblem("typed.no_output", cause=str(error.strerror)) from error


def _refused(error: Exception, campaign: Path | None) -> dict[str, Any]:
    if not isinstance(error, RefereeError):
        message = error_log.report(error)
    else:
        message = str(error)
        lost = isinstance(error, Unreadable) or error.text.key in ("file.missing", "file.vanished")
        if lost and campaign and (saved := backups.newest_sound(campaign)):
            message += " " + tr("typed.backup", path=str(saved.path))
    return {"ok": False, "text": message, "error": message, "can_force": isinstance(error, Refusal)}


def _roll(written: str) -> int:
    line = f"roll {written}"
    command, faces = typed.without_faces(split(line))
    request = notation.request(" ".join((*(word.text for word in command[1:]), "#", comment(line))))
    dice = Dice(secrets.token_hex(), faces)
    rolls = [notation.roll(request.expression, dice) for _ in range(request.times)]
    dice.refuse_left_over()
    _say("\n".join(str(request.line(rolled)) for rolled in rolls))
    return 0


def _migrating(done: int, total: int) -> None:
    if done % _STEPS_A_LINE == 0:
        print(tr("file.migrating", done=done, total=total), file=sys.stderr, flush=True)


def _warn(table: Table) -> None:
    for warning in table.warnings():
        print(warning, file=sys.stderr, flush=True)


def _new(options: Namespace) -> int:
    start = {name: value for name in ("depth", "mana", "st", "mhp") if (value := getattr(options, name)) is not None}
    if start and (options.game != "wizard" or options.example):
        print(tr("typed.wizard_only"), file=sys.stderr)
        return 2
    if options.rules == "siege" and options.game != "wizard":
        print(tr("typed.siege_wizard_only"), file=sys.stderr)
        return 2
    if options.example:
        table = examples.create(options.file, options.game, options.rules, options.seed)
    else:
        table = Table.create(options.file, options.game, options.rules, options.seed, **start)
    table.close()
    _say(tr("typed.made", path=str(options.file)))
    return 0


def _shown(table: Table, options: Namespace) -> str:
    if options.json:
        return json.dumps(reports.as_json(table, options.players))
    return "\n".join(map(str, reports.summary(table, options.players)))


def _play(host: Host, options: Namespace) -> int:
    status = 0
    for number, line in enumerate(_serving_between(host, _lines(options.script)), 1):
        for result in _results(host, line):
            _warn(host.table)
            if options.json:
                _say(json.dumps(result))
            elif result["ok"]:
                _say(result["text"])
            else:
                hint = " " + tr("typed.force_hint") if result["can_force"] else ""
                print(tr("typed.in_line", number=number, cause=result["text"]) + hint, file=sys.stderr, flush=True)
            if not result["ok"]:
                status = 1
                if not options.keep_going:
                    return status
    return status


def _serving_between(host: Host, lines: Iterator[str]) -> Iterator[str]:
    """The phones are answered for as long as the next line is awaited."""
    read = partial(next, lines, None)
    while (line := host.phones.serve_during(read) if host.phones else read()) is not None:
        yield line


def _results(host: Host, line: str) -> Iterator[dict[str, Any]]:
    """What `play --json` prints for each command on a line."""
    table = host.table

    def run_one(command: str) -> Outcome:
        return typed.parse(command, table.game.name, table.state).run(host)

    try:
        host.catch_up()
        for command in typed.commands_in(line, table.game.name, table.state):
            outcome = _retrying(table, partial(run_one, command))
            yield {"ok": True, "text": str(outcome), **outcome.report}
    except Exception as error:
        yield _refused(error, table.file.path)


def _retrying(table: Table, act: Callable[[], Outcome]) -> Outcome:
    """A script means the campaign as it is now, so it simply goes on after another program's changes."""
    # Each further round means that the other program has saved a step, so this ends when that one pauses.
    while True:
        table.catch_up()
        with suppress(ChangedElsewhere):
            return act()


def _lines(script: Path | None) -> Iterator[str]:
    if script is not None and str(script) != "-":
        yield from re.split(r"\r\n?|\n", source_file.decoded(source_file.read_bytes(script, limits.SHEET_BYTES)))
        return
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="surrogateescape", newline=None)
    while line := sys.stdin.readline(limits.SHEET_BYTES):
        if len(line) == limits.SHEET_BYTES:
            raise Malformed("typed.too_long", limit=limits.LINE_LENGTH)
        yield line.rstrip("\n")
