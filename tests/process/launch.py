"""`trailwarden`, talking to the stand-in on the port in the first argument and to nothing else."""

import sys

LOOPBACK = "127.0.0.1"


def stay_on_loopback(event, arguments):
    match event, arguments:
        case ("socket.getaddrinfo", (host, *_)) | ("socket.connect", (_, (host, *_))):
            if host != LOOPBACK:
                raise PermissionError(f"a test tried to reach {host}")


def main(port, *arguments):
    sys.addaudithook(stay_on_loopback)

    import discord
    import yarl

    from bot.client import Trailwarden
    from bot.host import cli
    from rules.service.commands import outbox

    discord.http.Route.BASE = f"http://{LOOPBACK}:{port}/api"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{LOOPBACK}:{port}/gateway")

    # Two waits are shortened: for more servers to arrive, and before a failed post is retried.
    set_up = Trailwarden.setup_hook

    async def set_up_in_a_hurry(bot):
        bot._connection.guild_ready_timeout = 0.2
        await set_up(bot)

    Trailwarden.setup_hook = set_up_in_a_hurry
    outbox._FIRST_RETRY_SECONDS = 1
    return cli.main(arguments)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
