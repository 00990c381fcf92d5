"""Asking for the token at a terminal, and saving it."""

import re
import tempfile
from getpass import getpass
from pathlib import Path

from pydantic import SecretStr

from bot.exits import Exit, Stop
from bot.host.config import is_token

_SETTING = re.compile(r"""(?m)^[ \t]*["']?discord_token["']?[ \t]*=.*\n?""")


def ask_and_save(file: Path) -> SecretStr:
    print(
        "Trailwarden needs the token from the Bot page of Discord's Developer Portal.\n"
        f"It will be saved in {file.resolve()}. Nothing shows as you paste it."
    )
    while not is_token(token := _ask()):
        print("That is not a token. Paste it alone; in some windows a right-click pastes.")
    try:
        _save(token, file.resolve())
    except OSError as error:
        raise Stop(f"Cannot save the token in {file}: {error.strerror}.", Exit.SETUP) from None
    return SecretStr(token)


def _ask() -> str:
    try:
        token = getpass("Paste the token and press Enter: ").strip()
    except EOFError:
        token = ""
    if not token:
        raise Stop("No token was given, so the bot has not started.", Exit.SETUP)
    return token


def _save(token: str, file: Path) -> None:
    others = _SETTING.sub("", file.read_text("utf-8-sig")) if file.exists() else ""
    # Windows ignores a file's mode, but one made in a private folder inherits its access list.
    with tempfile.TemporaryDirectory(dir=file.parent) as private:
        new = Path(private, file.name)
        new.touch(0o600)
        new.write_text(f'discord_token = "{token}"\n{others}', "utf-8")
        new.replace(file)
