"""The command line. Each command imports what it needs, so that the others start quickly."""

import argparse
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib.metadata import version
from importlib.util import find_spec
from io import TextIOWrapper
from pathlib import Path
from typing import TYPE_CHECKING

from bot.exits import Exit, Stop

if TYPE_CHECKING:
    from bot.host.config import Config


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        options.command(options)
    except Stop as stop:
        print(stop, file=sys.stderr)
        return stop.code
    except KeyboardInterrupt:
        return Exit.INTERRUPTED
    return Exit.DONE


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="trailwarden", description="Wilderness journeys for play-by-post games on Discord."
    )
    parser.add_argument("--version", action="version", version=version("trailwarden"))
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    demo = commands.add_parser("demo", help="play offline, against a simulated Discord")
    demo.add_argument(
        "script",
        nargs="?",
        help="a script file, or a bundled one: gurps, dnd5e, pf2e, a5e, week or month",
    )
    demo.add_argument("--seed", type=int, metavar="N", help="fix the dice")
    shown = demo.add_mutually_exclusive_group()
    shown.add_argument("--json", action="store_true", help="print one JSON line per message")
    shown.add_argument("--browser", action="store_true", help="play by hand, in a browser")
    demo.set_defaults(command=_demo)

    for name, command, purpose in (
        ("run", _run, "start the bot, asking for its token the first time"),
        ("check", _check, "validate the config, tables and database, with no login"),
        ("backup", _backup, "copy the database to a new file, even while the bot runs"),
        ("restore", _restore, "put a backup in the database's place, and keep the old one"),
    ):
        hosting = commands.add_parser(name, help=purpose, description=purpose)
        hosting.add_argument("--config", type=Path, metavar="TOML", help="default: ./config.toml")
        if command in (_backup, _restore):
            hosting.add_argument("file", type=Path, metavar="FILE")
        if command is _run:
            hosting.add_argument(
                "--stay-up",
                action="store_true",
                help="if Discord refuses the login, wait to be stopped, so that nothing retries it",
            )
        hosting.set_defaults(command=command)
    return parser


def _demo(options: argparse.Namespace) -> None:
    _require("simcord", "The demo", "demo")
    if options.browser:
        from bot.demo import browser

        browser.run(options.script, options.seed)
    else:
        from bot.demo import terminal

        terminal.run(options.script, options.seed, as_json=options.json)


def _run(options: argparse.Namespace) -> None:
    with _hosting(options) as config:
        from bot.host import running

        running.run(config, options.config, stay_up=options.stay_up)


def _check(options: argparse.Namespace) -> None:
    with _hosting(options) as config:
        from bot.host import checkup

        checkup.run(config)


def _backup(options: argparse.Namespace) -> None:
    with _hosting(options) as config:
        from bot.host import backups

        print(backups.back_up(config, options.file))


def _restore(options: argparse.Namespace) -> None:
    with _hosting(options) as config:
        from bot.host import backups

        print(backups.restore(config, options.file))


@contextmanager
def _hosting(options: argparse.Namespace) -> Iterator["Config"]:
    """Load the config, and turn trouble with the database or its folders into one sentence."""
    from bot.host.config import load
    from rules.store import files
    from rules.store.errors import StoreUnavailable, Unusable

    config = load(options.config)
    if config.database.file is None:
        for module in ("asyncpg", "greenlet"):
            _require(module, "PostgreSQL", "postgres")
    try:
        if config.database.file:
            files.require_recent_sqlite()
        yield config
    except (Unusable, StoreUnavailable) as error:
        raise Stop(str(error), Exit.DATABASE) from None
    except OSError as error:
        if error.filename is None:
            raise
        raise Stop(f"Cannot use {error.filename}: {error.strerror}.", Exit.DATABASE) from None


def _require(module: str, feature: str, extra: str) -> None:
    if find_spec(module) is None:
        sentence = (
            f"{feature} needs the {extra} extra: install Trailwarden again "
            f'with ".[{extra}]", as docs/hosting.md describes.'
        )
        raise Stop(sentence, Exit.SETUP)
