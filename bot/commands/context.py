"""One command or press: who made it, on which table, and answering it whatever happens."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from typing import Any, Concatenate, ParamSpec, cast
from zlib import crc32

import discord

from bot.commands.app import App
from bot.delivery import failures
from bot.delivery.exchange import Exchange
from bot.delivery.reply import Reply
from bot.rules.refusals import ExtraTap, Refused
from bot.store import places
from bot.store.database import StorageError
from bot.store.table_store import Action, AlreadyApplied
from bot.tables import access, guessing, hosting
from bot.tables.gathering import Gathering
from bot.tables.holder import Holder, require_table
from bot.tables.place import Address, Place
from bot.tables.seat import User
from bot.tables.settings import Settings
from bot.tables.table import Table
from bot.text.catalogues import language
from bot.text.escaping import visible
from bot.text.language import Language
from bot.text.marks import Label
from bot.ui import notices, settings_pages
from bot.ui.components import ButtonId, Message

log = logging.getLogger(__name__)
P = ParamSpec("P")
TableAction = Callable[Concatenate[Table, float, P], Gathering]


class Context:
    def __init__(self, interaction: discord.Interaction[Any]) -> None:
        self.app: App = interaction.client.app
        self.interaction = interaction
        self.channel_id: int = interaction.channel_id or 0
        self.place = Place(interaction.guild_id or self.channel_id, interaction.guild_id is None)
        self.address = Address(self.place, self.channel_id)
        moderator = interaction.permissions.manage_messages
        self.user = User(
            interaction.user.id, name_of(interaction.user), moderator, _may_write(interaction)
        )
        self.exchange = Exchange(self.app.supervisor, interaction, self.address, self.user)
        self.reply = self.exchange.reply
        # The game that a pressed button names. A command means the channel's game.
        self.game_id: int | None = None

    @property
    def bot_is_member(self) -> bool:
        """False in a private chat, and in a server that has only the app's commands."""
        return self.interaction.client.get_guild(self.place.id) is not None

    @property
    def answers(self) -> dict[str, Any]:
        """What was filled in on a form, by each field's id."""
        data: Any = self.interaction.data
        fields = [label.get("component", {}) for label in data.get("components", ())]
        return {field.get("custom_id"): field.get("value") for field in fields}

    async def ask(self, form: discord.ui.Modal) -> None:
        form.stop()  # So that discord.py does not keep it. Its answer is routed by its id.
        if not await self.reply.ask(form):
            raise Refused("That took me too long. Please press it again.")

    async def change(self, action: TableAction[P], *args: P.args, **kwargs: P.kwargs) -> None:
        """Apply an action to the table, and show the result."""
        await self._change(
            lambda table, now: action(require_table(table), now, *args, **kwargs),
            guess=cast(object, action) is guessing.guess,
        )

    async def change_any(self, action: Action[P], *args: P.args, **kwargs: P.kwargs) -> None:
        """The same for an action that suits any kind of gathering, as joining does."""
        await self._change(lambda table, now: action(table, now, *args, **kwargs), guess=False)

    async def offer_to_features(self, target: ButtonId, picked: str = "") -> bool:
        """Whether one of them has dealt with this press."""
        for feature in self.app.features:
            if await feature.press(self, target, picked):
                return True
        return False

    async def whisper(self, message: str | Message) -> None:
        await self.exchange.whisper(message)

    async def table(self) -> Gathering:
        if self.game_id is None:
            table = await self.app.tables.in_channel(self.channel_id)
        else:
            table = await self.app.tables.get(self.game_id)
        if table is None and (holder := await self.holder_here()):
            raise holder.between_tables()
        if table is None:
            raise Refused("There is no game in this channel. /bridge start begins one.")
        from_its_thread = isinstance(table, Holder) and table.address.place == self.place
        elsewhere = table.address.channel_id != self.channel_id
        if elsewhere and (self.exchange.pressed_table_id or not from_its_thread):
            raise Refused("That button belongs to a game in another channel.")
        self.exchange.looked_at = table
        return table

    async def holder_here(self) -> Holder | None:
        """The live one that this is the channel or a thread of."""
        latest = await self.app.tables.in_channel(self.channel_id, or_latest=True)
        holder = await self.app.tables.holder_of(latest) if latest else None
        return holder if holder and holder.live else None

    async def turn_to_the_holder(self) -> None:
        """Who is in is a holder's to say, so from here on a command or a panel means that."""
        if self.game_id is None:
            holder = await self.holder_here()
        else:
            holder = await self.app.tables.holder_of(await self.table())
        if holder:
            self.game_id = holder.id

    async def turn_to_whoever_seats(self) -> None:
        """A holder that takes newcomers does, except for someone who has a seat to take back."""
        table = await self.table()
        holder = await self.app.tables.holder_of(table) if table.parent else None
        theirs = (seat for seat in table.seats if seat.user_id == self.user.id)
        back = table.live and any(access.may_come_back(table, seat) for seat in theirs)
        if holder and not (holder.mode.drawn or back):
            await self.exchange.catch_up()
            self.game_id, self.exchange.pressed_table_id = holder.id, None

    async def settings(self) -> Settings:
        return await places.settings(self.app.db, self.place)

    async def language(self) -> Language:
        """The user's own, for what only they see."""
        return await self.exchange.language()

    async def language_despite_outage(self) -> Language:
        """Their Discord language, if the database cannot say which they chose."""
        try:
            return await self.language()
        except StorageError:
            return language(self.interaction.locale.value)

    async def language_at_table(self) -> Language:
        """The user's own, with the buttons as they read on this channel's table."""
        try:
            theirs = await self.app.renderer.language(await self.table())
        except Refused:
            theirs = await self.public_language()
        return (await self.language()).at_table(theirs)

    async def public_language(self) -> Language:
        chosen = (await self.settings()).language
        return language(chosen) if chosen else await self.language()

    async def _change(self, action: Action[[]], *, guess: bool) -> None:
        def noting_the_host(table: Gathering, now: float) -> Gathering:
            new = action(table, now)
            return table if new is table else hosting.heard_from(new, now, self.user.id)

        change = await self.exchange.change(await self.table(), noting_the_host, guess=guess)
        if change.in_force.may_offer_points(self.user.id, now := self.app.scheduler.now()):
            await self.app.tables.settings.set_preferences(self.user.id, offered_at=now)
            await self.reply.whisper(settings_pages.offer_points(await self.language()))


def name_of(user: discord.User | discord.Member) -> str:
    """A nickname can be made of blanks, but an account's own name cannot."""
    return next(filter(visible, (user.display_name, user.global_name or "")), user.name)


def _may_write(interaction: discord.Interaction[Any]) -> bool:
    if isinstance(interaction.channel, discord.Thread):
        return interaction.permissions.send_messages_in_threads
    return interaction.guild_id is None or interaction.permissions.send_messages


async def admit(interaction: discord.Interaction[Any]) -> bool:
    """Whether a press or a command is within its user's flood limit. If not, they are told."""
    app: App = interaction.client.app
    if not app.flood.update_rate_limit(interaction.user.id, app.scheduler.now()):
        return True
    async with answering(interaction) as ctx:
        ctx.exchange.has_drawn = True  # So the channel's game is not even looked at.
        raise Refused("That's too many presses at once. Wait a moment.")
    return False


@asynccontextmanager
async def answering(interaction: discord.Interaction[Any]) -> AsyncIterator[Context]:
    """Wrap every handler in this: the user gets an answer whatever happens inside."""
    ctx, task = Context(interaction), asyncio.current_task()
    assert task
    ctx.app.busy.add(task)
    try:
        try:
            yield ctx
        except ExtraTap:
            await ctx.exchange.catch_up()
        except Refused as refusal:
            await ctx.exchange.catch_up()
            names_a_button = any(isinstance(value, Label) for value in refusal.values.values())
            reader = await (ctx.language_at_table() if names_a_button else ctx.language())
            await ctx.reply.whisper(notices.refusal(reader, refusal))
        await ctx.exchange.finish()
    except AlreadyApplied:
        pass
    except Exception as error:
        if not interaction.client.is_closed():
            ctx.reply.public = False
            if ctx.exchange.pressed_table_id:  # Its token may be stored, and must lead there.
                await ctx.reply.acknowledge()
            say = None if isinstance(error, StorageError) else await ctx.language_despite_outage()
            await apologise(ctx.reply, error, say)
    finally:
        ctx.app.busy.discard(task)
        ctx.reply.stop_watching()


async def apologise(reply: Reply, error: Exception, say: Language | None = None) -> None:
    """In the user's Discord language, where the database cannot say which they chose."""
    say, number = say or language(reply.interaction.locale.value), reply.interaction.id
    if failures.code(error) == failures.AUTOMOD:
        log.info("AutoMod refused the answer to interaction %d", number)
        words = notices.blocked(say)
    else:
        reference = f"{crc32(number.to_bytes(8)):08x}"  # Short enough to read off a phone.
        log.error("Interaction %d failed, reference %s", number, reference, exc_info=error)
        words = notices.apology(say, reference, storage=isinstance(error, StorageError))
    with suppress(discord.HTTPException):
        await reply.whisper(words)
