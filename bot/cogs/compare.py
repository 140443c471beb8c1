"""!compare: leaderboards, profiles, and two styles side by side."""

from typing import Literal

import discord
from discord import app_commands
from discord.ext import commands

from bot.chat import controls
from bot.chat.call import Call, Context, name_of, now
from bot.chat.controls import handles
from bot.chat.feature import Feature, command, server_only
from bot.chat.reply import Reply, Upload
from bot.ranking import Span, period_at
from bot.render import discord_boards
from bot.render.discord_text import MESSAGE_LIMIT, length, moment, plain
from bot.store import battles, standings, submissions
from bot.store.standings import PAGE_ROWS, Board
from bot.store.submissions import Profile
from bot.workers import analysing

BoardName = Literal["week", "month", "all", "battles"]
BOARD_LABELS: dict[BoardName, str] = {"week": "Week", "month": "Month", "all": "All time", "battles": "Battles"}


class Compare(Feature):
    @command(aliases=["leaderboard"], usage="compare week")
    @server_only
    @app_commands.describe(
        board="Which leaderboard to show", member="A member, for their profile", rival="Another, to compare styles"
    )
    async def compare(
        self,
        ctx: Context,
        board: Literal["week", "month", "all", "battles"] | None = None,
        member: discord.Member | None = commands.parameter(converter=discord.Member, default=None),
        rival: discord.Member | None = commands.parameter(converter=discord.Member, default=None),
    ) -> None:
        """See the leaderboard, a member's profile, or two styles side by side."""
        call = ctx.call
        guild_id = call.require_server()
        await call.acknowledge()
        members = [one for one in (member, rival) if one]
        if members:
            await self._show_styles(call, guild_id, members)
        else:
            await self._show_board(call, guild_id, board or "all", 0)

    @handles("board")
    async def turn_board(self, call: Call, page: str, board: BoardName, owner_id: str, *_: str) -> None:
        await call.acknowledge_turn(owner_id)
        await self._show_board(call, call.require_server(), board, int(page))

    async def _show_board(self, call: Call, guild_id: int, name: BoardName, page: int) -> None:
        user_id = call.user.id
        if name == "battles":
            rated = await battles.best_rated(self.database, guild_id, page * PAGE_ROWS, PAGE_ROWS + 1)
            own_rating = await battles.rating(self.database, guild_id, user_id)
            text = discord_boards.battle_board(rated[:PAGE_ROWS], page * PAGE_ROWS + 1, own_rating)
            more = len(rated) > PAGE_ROWS
        else:
            board = self._board(guild_id, name)
            rows, more = await standings.read_page(self.database, board, page)
            own = await standings.find(self.database, board, user_id)
            text = discord_boards.leaderboard(name, rows, own, self.bot.refiguring)
        others = [
            controls.button(label, "board", 0, other, user_id) for other, label in BOARD_LABELS.items() if other != name
        ]
        await call.show(Reply(text, controls=[*controls.pager("board", page, more, name, user_id), *others]))

    async def _show_styles(self, call: Call, guild_id: int, members: list[discord.Member]) -> None:
        lines, profiles = [], []
        for member in members:
            profile = await submissions.profile(self.database, guild_id, member.id, self.version)
            rating = await battles.rating(self.database, guild_id, member.id)
            standing = await standings.find(self.database, self._board(guild_id, "all"), member.id)
            lines.append(discord_boards.summary(name_of(member), profile.ranked if profile else 0, standing, rating))
            if profile is None:
                await call.show(f"{lines[-1]}\nTheir style will show once they post a ranked verse with /rhymes.")
                return
            profiles.append(profile)
        names = [name_of(member) for member in members]
        rows = await self.analysts.run(analysing.styles, [[entry.features for entry in one.latest] for one in profiles])
        table = discord_boards.style_table(names, rows)
        reply = await self._profile(call, names[0], profiles[0]) if len(members) == 1 else Reply("")
        heading = "\n".join([*lines, reply.content]).strip()
        if length(f"{heading}\n{table}") <= MESSAGE_LIMIT:
            await call.show(reply._replace(content=f"{heading}\n{table}"))
        else:
            await call.show(reply._replace(content=heading))
            await call.add(Reply(table))

    async def _profile(self, call: Call, name: str, profile: Profile) -> Reply:
        best, uploads = profile.best, []
        if call.permissions.attach_files:
            densities = [(entry.created_at, entry.density) for entry in profile.latest]
            plot = await self.analysts.run(analysing.progress, densities, name)
            uploads.append(Upload("progress.png", plot.png, plot.alt))
        opening = plain(call.masking.opening(best.lyrics))
        text = f"Best verse: {best.density:.2f} on {moment(best.created_at, 'd')}, “{opening}”"
        return Reply(text, uploads, [controls.button("Best verse", "entry", best.id)])

    def _board(self, guild_id: int, span: Span) -> Board:
        return Board(guild_id, period_at(span, now()).key, self.version)
