"""`/bridge check`, and the buttons on its sample table."""

import math
import platform
from typing import Any

import discord
import PIL
from discord.ext.commands import CooldownMapping

from bot import __version__
from bot.check import sample
from bot.check.report import Conditions
from bot.check.steps import Check
from bot.commands import permissions
from bot.commands.app import App, Feature
from bot.commands.context import Context, answering
from bot.rules.refusals import Refused
from bot.ui.components import ButtonId

# A second tap on its last button must not be taken for a press on a check that a restart cut off.
REMEMBERED_SECONDS = 300


async def check(interaction: discord.Interaction) -> None:
    """Test the bot in this channel, and get a report (Manage Server)"""
    async with answering(interaction) as ctx:
        permissions.require_manager(ctx)
        app, checks, now = ctx.app, ctx.app.feature(Checks), ctx.app.scheduler.now()
        if wait := checks.rate.update_rate_limit(ctx.place.id, now):
            raise Refused(
                "There was a check here just now. Try again in {seconds} s.",
                seconds=math.ceil(wait),
            )
        ctx.exchange.has_drawn = True  # So the channel's game is not even looked at.
        say = await ctx.language_despite_outage()
        routes, conditions = app.supervisor.routes, _conditions(ctx)
        running = Check(ctx.reply, ctx.address, conditions, say, app.db, app.scheduler, routes)
        checks.recent[interaction.id] = running

        async def forget() -> None:
            del checks.recent[interaction.id]

        app.scheduler.by(now + REMEMBERED_SECONDS, forget)
        await running.begin()


class Checks(Feature):
    commands = (check,)

    def __init__(self, app: App) -> None:
        super().__init__(app)
        # By place id.
        self.rate: CooldownMapping[int] = CooldownMapping.from_cooldown(1, 60, int)
        # Those of the last few minutes, by the id of their command.
        self.recent: dict[int, Check] = {}

    async def press(self, ctx: Context, target: ButtonId, picked: str) -> bool:
        if target.action not in ("check_flip", "check_yes", "check_no"):
            return False
        running = self.recent.get(int(target.step)) if target.step.isdecimal() else None
        if running is None:
            await ctx.reply.edit(sample.interrupted(await ctx.language_despite_outage()))
        elif running.user_id != ctx.user.id:
            raise Refused("These buttons are for whoever started the check.")
        elif target.action == "check_flip":
            await running.flip(ctx.reply)
        else:
            await running.answer(ctx.reply, changed=target.action == "check_yes")
        return True


def _conditions(ctx: Context) -> Conditions:
    client: Any = ctx.interaction.client
    channel = ctx.interaction.channel
    return Conditions(
        channel=channel.type.name.replace("_", " ") if channel else "unknown",
        bot_is_member=ctx.bot_is_member,
        bot_can_post=permissions.bot_can_post(ctx),
        missing=permissions.missing(ctx),
        missing_for_cups=permissions.missing_for_threads(ctx),
        gateway_seconds=client.latency,
        versions=[
            f"bridge-bot {__version__}",
            f"Python {platform.python_version()} on {platform.system()}",
            f"discord.py {discord.__version__}",
            f"Pillow {PIL.__version__}",
            ctx.app.db.product,
        ],
    )
