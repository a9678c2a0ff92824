"""One command or press: who made it, on which table, and answering it whatever happens."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any, ParamSpec, cast
from zlib import crc32

import discord

from bot.commands.app import App
from bot.cups.cup import Cup, heat_is_over
from bot.delivery import failures, notes
from bot.delivery.failures import FAILURES
from bot.delivery.reply import Reply
from bot.delivery.table_loop import TableLoop
from bot.rules.refusals import ExtraTap, Refused
from bot.store import people, places
from bot.store.database import StorageError
from bot.store.saving import Change
from bot.store.table_store import Action, AlreadyApplied, NoSuchGame
from bot.tables import access, deadlines, guessing, hosting, next_game
from bot.tables.place import Address, Place
from bot.tables.settings import Settings
from bot.tables.table import Table, User
from bot.text.catalogues import language
from bot.text.escaping import visible
from bot.text.language import Language
from bot.text.marks import Label
from bot.ui import notices, settings_pages
from bot.ui.components import Message

log = logging.getLogger(__name__)
P = ParamSpec("P")


class Context:
    def __init__(self, interaction: discord.Interaction[Any]) -> None:
        self.app: App = interaction.client.app
        self.interaction = interaction
        self.reply = Reply(interaction, self.app.scheduler.now(), self.app.supervisor.routes.tokens)
        self.guild_id = interaction.guild_id
        self.channel_id: int = interaction.channel_id or 0
        self.place = Place(interaction.guild_id or self.channel_id, interaction.guild_id is None)
        self.address = Address(self.place, self.channel_id)
        moderator = interaction.permissions.manage_messages
        self.user = User(
            interaction.user.id, name_of(interaction.user), moderator, _may_write(interaction)
        )
        # The game that a pressed button names. A command means the channel's game.
        self.game_id: int | None = None
        self.has_drawn = self._told_of_block = False
        self._looked_at: Table | None = None
        message = interaction.message
        self.on_panel = message is not None and message.flags.ephemeral

    @property
    def on_table(self) -> bool:
        """Whether this is a press on a table, rather than on a panel or a command."""
        return (
            self.game_id is not None and self.interaction.message is not None and not self.on_panel
        )

    @property
    def bot_is_member(self) -> bool:
        """False in a private chat, and in a server that has only the app's commands."""
        return self.interaction.client.get_guild(self.place.id) is not None

    async def settings(self) -> Settings:
        return await places.settings(self.app.db, self.place)

    async def language(self) -> Language:
        """The user's own, for what only they see."""
        chosen = (await people.preferences_of(self.app.db, self.user.id)).language
        return language(chosen or self.interaction.locale.value)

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

    async def table(self) -> Table:
        if self.game_id is None:
            table = await self.app.tables.in_channel(self.channel_id)
        else:
            table = await self.app.tables.get(self.game_id)
        if table is None and (cup := await self.cup_here()):
            raise heat_is_over(cup)
        if table is None:
            raise Refused("There is no game in this channel. /bridge start begins one.")
        from_a_heat = isinstance(table, Cup) and table.address.place == self.place
        if table.address.channel_id != self.channel_id and not (from_a_heat and not self.on_table):
            raise Refused("That button belongs to a game in another channel.")
        self._looked_at = table
        return table

    async def cup_here(self) -> Cup | None:
        """The live one that this is the channel or a thread of."""
        latest = await self.app.tables.in_channel(self.channel_id, or_latest=True)
        cup = await self.app.tables.cup_of(latest) if latest else None
        return cup if cup and cup.live else None

    async def turn_to_the_cup(self) -> None:
        """Who is in is the cup's to say, so from here on a heat's command or panel means that."""
        if self.game_id is None:
            cup = await self.cup_here()
        else:
            cup = await self.app.tables.cup_of(await self.table())
        if cup:
            self.game_id = cup.id

    async def change(self, action: Action[P], *args: P.args, **kwargs: P.kwargs) -> None:
        """Apply an action to the table, and show the result."""

        def act(table: Table, now: float) -> Table:
            new = action(table, now, *args, **kwargs)
            if new is table:
                return table
            new = hosting.heard_from(new, now, self.user.id)
            return self._with_press(new, now) if self.on_table else new

        def prepare(change: Change) -> None:
            if not is_guess:
                self.app.supervisor.loop_of(before).writer.prepare(change)

        is_guess = cast(object, action) is guessing.guess
        before = await self.table()
        if isinstance(before, Cup):  # So that stopping it cannot undo a final that is won.
            await self.app.supervisor.cups.catch_up(before)
        elif before.parent and before.live and (cup := await self.app.tables.cup_of(before)):
            await self.app.supervisor.cups.keep_in_line(before.id, cup)
            if is_guess:
                access.require_welcome(cup, self.user)
        try:
            change = await self.app.tables.apply(before.id, self.interaction.id, act, prepare)
        except StorageError:  # It may have gone through all the same, and the player lost time.
            self.app.supervisor.loop_of(before).wait_for_database()
            raise
        table, self.has_drawn = change.table, True
        loop = self.app.supervisor.loop_of(table)
        if self.on_table:
            await loop.answer(self.reply, guess=is_guess)
        elif self._belongs_at_the_bottom(table):
            loop.writer.draw_by(0)  # In place, should the post fail.
            await self.repost(table)
        else:
            loop.show()
            await self._give_receipt(before, change)
        await self._tell_if_blocked(loop)
        await self._offer_points(change)

    async def repost(self, table: Table) -> bool:
        """Answer with the table, at the bottom of the channel. False if Discord kept it private."""
        self.has_drawn, self._looked_at = True, table
        cause, supervisor = self.interaction.id, self.app.supervisor
        try:
            await self.app.tables.note(table.id, notes.about_to_post, cause, self.reply.token)
        except StorageError:
            supervisor.loop_of(table).wait_for_database()
            raise
        loop = supervisor.loop_of(table)
        await loop.post(self.reply)
        if self.reply.kept_private:
            await self.reply.edit(notices.shown_privately(await self.language()))
        elif self.reply.thinking:  # It was too late to answer with the table.
            await self.reply.whisper(notices.table_follows(await self.language()))
        await self._tell_if_blocked(loop)
        return not self.reply.kept_private

    async def catch_up(self, *, again: bool = False) -> None:
        """Let a press that changes nothing redraw a table that is behind, or renew its token."""
        pressed = self.interaction.message
        if not (pressed and self.on_table) or self.has_drawn:
            return
        self.has_drawn = True
        with suppress(Refused):
            table, supervisor = await self.table(), self.app.supervisor
            again = again or deadlines.needs_new_token(table, self.app.scheduler.now())
            astray = pressed.id != table.address.message_id
            if again or (table.live and (astray or supervisor.loop_of(table).is_behind(table))):
                await self.app.tables.note(table.id, self._with_press)
                loop = supervisor.loop_of(table)
                loop.writer.draw_by(0, again=again)
                await loop.answer(self.reply)
                await self._tell_if_blocked(loop)

    async def note_presence(self, table: Table | None) -> None:
        """Any press or command, even a refused one, shows that its user is still about."""
        table, user_id = self._looked_at or table, self.user.id
        if table and not table.parent and next_game.unheard(table, user_id):
            with suppress(NoSuchGame):
                table = await self.app.tables.note(table.id, next_game.still_about, user_id)
                self.app.supervisor.loop_of(table).wake()

    async def whisper(self, message: str | Message) -> None:
        """Tell the user alone: in the private panel that they pressed, or in a new message."""
        if self.on_panel:
            await self.reply.edit(
                notices.plain_panel(message) if isinstance(message, str) else message
            )
        else:
            await self.catch_up()
            await self.reply.whisper(message)

    async def announce(self, message: Message) -> None:
        """Answer for everyone. If the interaction is used up, the bot may still post by itself."""
        reply = self.reply
        if not await reply.send(message, private=False) and reply.used_up:
            with suppress(*FAILURES):
                own = self.app.supervisor.routes.own(self.address)
                await own.post(message, str(self.interaction.id))

    def _with_press(self, table: Table, now: float) -> Table:
        """The press's token is stored with its move, to draw with later."""
        assert self.interaction.message
        pressed, trusts = self.interaction.message.id, self.app.supervisor.routes.tokens.trusts
        return notes.shown_at(table, now, pressed, self.reply.token, trusts)

    def _belongs_at_the_bottom(self, table: Table) -> bool:
        """A result should not be missed under chat, and only a new post brings a new token."""
        ending = table.game and table.game.ending
        if ending and not self.on_panel:
            return ending.winner is not None or ending.outcome == "bridge_won"
        here = table.address.channel_id == self.channel_id
        return here and deadlines.needs_new_token(table, self.app.scheduler.now())

    async def _tell_if_blocked(self, loop: TableLoop) -> None:
        if loop.writer.blocked and not self._told_of_block:
            self._told_of_block = True
            await self.reply.whisper(notices.table_blocked(await self.language()))

    async def _give_receipt(self, before: Table, change: Change) -> None:
        layout = self.app.layout(change.table, await self.language())
        seen = await self.app.renderer.public(change.table)
        await self.whisper(notices.receipt(seen, layout, change.entries, before.seats))

    async def _offer_points(self, change: Change) -> None:
        now = self.app.scheduler.now()
        if change.in_force.may_offer_points(self.user.id, now):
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
        ctx.has_drawn = True  # So the channel's game is not even looked at.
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
            await ctx.catch_up()
        except Refused as refusal:
            await ctx.catch_up()
            names_a_button = any(isinstance(value, Label) for value in refusal.values.values())
            reader = await (ctx.language_at_table() if names_a_button else ctx.language())
            await ctx.reply.whisper(notices.refusal(reader, refusal))
        await ctx.reply.acknowledge()
        if ctx.reply.thinking:
            await ctx.reply.whisper(notices.nothing_changed(await ctx.language()))
        # Any command brings back a table that was deleted.
        unchecked = interaction.message is None and not ctx.has_drawn
        table = await ctx.app.tables.in_channel(ctx.channel_id) if unchecked else None
        if table:
            ctx.app.supervisor.loop_of(table).look()
        await ctx.note_presence(table)
    except AlreadyApplied:
        pass
    except Exception as error:
        if not interaction.client.is_closed():
            ctx.reply.public = False
            if ctx.on_table:  # Its token may be stored, and must lead to the table.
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
