"""`python -m tests.standin.launch PORT run` is `barsmith run`, with Discord's addresses pointed at the stand-in."""

import sys

if __name__ == "__main__":
    import discord
    from yarl import URL

    from bot.cli.main import main

    address = f"127.0.0.1:{int(sys.argv.pop(1))}"
    discord.http.Route.BASE = f"http://{address}/api"
    discord.Asset.BASE = f"http://{address}"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = URL(f"ws://{address}/gateway")
    main()
