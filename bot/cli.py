"""The command line. Each command imports what it needs, so that the others start quickly."""

import argparse
import sys
from collections.abc import Sequence

from bot.exits import Exit, Stop


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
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
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    demo = commands.add_parser("demo", help="play offline, against a simulated Discord")
    demo.add_argument(
        "script", nargs="?", help="a script file, or a bundled one: gurps, pf2e, a5e or week"
    )
    demo.add_argument("--seed", type=int, metavar="N", help="fix the dice")
    demo.add_argument("--json", action="store_true", help="print one JSON line per message")
    demo.add_argument("--browser", action="store_true", help="play by hand, in a browser")
    demo.set_defaults(command=_demo)
    return parser


def _demo(options: argparse.Namespace) -> None:
    try:
        from bot.demo import terminal
    except ModuleNotFoundError as missing:
        if missing.name != "simcord":
            raise
        raise Stop("The demo needs simcord: install trailwarden[demo].", Exit.SETUP) from None
    terminal.run(options.script, options.seed, as_json=options.json)
