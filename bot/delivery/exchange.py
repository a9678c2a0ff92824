"""One interaction's dealings with a table: the change is committed, shown and answered here."""

from contextlib import suppress
from typing import Any

import discord

from bot.delivery import notes
from bot.delivery.failures import FAILURES
from bot.delivery.reply import Reply
from bot.delivery.supervisor import Supervisor
from bot.delivery.table_loop import TableLoop
from bot.store import people
from bot.store.database import StorageError
from bot.store.saving import Change, NoSuchGame
from bot.store.table_store import Action, AlreadyApplied
from bot.tables import next_game
from bot.tables.gathering import Gathering
from bot.tables.place import Address
from bot.tables.seat import User
from bot.tables.table import Table
from bot.text.catalogues import language
from bot.text.language import Language
from bot.ui import notices
from bot.ui.components import Message


class Exchange:
    def __init__(
        self,
        supervisor: Supervisor,
        interaction: discord.Interaction[Any],
        address: Address,
        user: User,
    ) -> None:
        self._supervisor, self._tables = supervisor, supervisor.tables
        self._interaction, self._address, self._user = interaction, address, user
        self.reply = Reply(interaction, supervisor.scheduler.now(), supervisor.routes.tokens)
        message = interaction.message
        self.on_panel = message is not None and message.flags.ephemeral
        # The router sets this for a press on the table itself, rather than on a private panel.
        self.pressed_table_id: int | None = None
        # The table that it has had to do with, and whether that needs no further look.
        self.looked_at: Gathering | None = None
        self.has_drawn = False
        # AutoMod refuses the table, and the user has been told.
        self.blocked = False

    async def language(self) -> Language:
        """The user's own, for what only they see."""
        chosen = (await people.preferences_of(self._supervisor.db, self._user.id)).language
        return language(chosen or self._interaction.locale.value)

    async def change(self, before: Gathering, action: Action[[]], *, guess: bool) -> Change:
        """Commit it, and answer: with the table for a press on it, and otherwise with a receipt."""

        def keeping_the_token(table: Gathering, now: float) -> Gathering:
            new = action(table, now)
            return self._with_press(new, now) if self.pressed_table_id and new is not table else new

        def prepare(change: Change) -> None:
            self._supervisor.loop_of(before).writer.sender.prepare(change)

        for feature in self._supervisor.features:
            await feature.before_change(before, self._user, guess=guess)
        try:
            change = await self._tables.apply(
                before.id, self._interaction.id, keeping_the_token, None if guess else prepare
            )
        except StorageError:  # It may have gone through all the same, and the player lost time.
            self._supervisor.loop_of(before).wait_for_database()
            raise
        table, self.has_drawn = change.table, True
        loop = self._supervisor.loop_of(table)
        if self.pressed_table_id:
            await loop.answer(self.reply, guess=guess)
        elif self._belongs_at_the_bottom(table):
            loop.writer.draw_by(0)  # In place, should the post fail.
            await self.repost(table)
        else:
            loop.show()
            await self._give_receipt(before, change)
        await self._tell_if_blocked(loop)
        return change

    async def open(self, table: Gathering, *, joined: bool) -> bool:
        """Store a new table, and answer with it. False if Discord kept it private."""
        now = self._supervisor.scheduler.now()
        table = notes.about_to_post(table, now, self._interaction.id, self.reply.token)
        try:
            await self._tables.open(table, joined=joined)
        except AlreadyApplied:
            self._supervisor.loop_of(table)  # Its deadline is ours if the other process goes.
            raise
        return await self.repost(table)

    async def repost(self, table: Gathering) -> bool:
        """Answer with the table, at the bottom of the channel. False if Discord kept it private."""
        self.has_drawn, self.looked_at, cause = True, table, self._interaction.id
        try:
            await self._tables.note(table.id, notes.about_to_post, cause, self.reply.token)
        except StorageError:
            self._supervisor.loop_of(table).wait_for_database()
            raise
        loop = self._supervisor.loop_of(table)
        await loop.post(self.reply)
        if self.reply.kept_private:
            await self.reply.edit(notices.shown_privately(await self.language()))
        elif self.reply.thinking:  # It was too late to answer with the table.
            await self.reply.whisper(notices.table_follows(await self.language()))
        await self._tell_if_blocked(loop)
        return not self.reply.kept_private

    async def catch_up(self, *, again: bool = False) -> None:
        """Let a press that changes nothing redraw a table that is behind, or renew its token."""
        pressed = self._interaction.message
        if not (pressed and self.pressed_table_id) or self.has_drawn:
            return
        self.has_drawn = True
        with suppress(NoSuchGame):
            table = await self._tables.get(self.pressed_table_id)
            if table.address.channel_id != self._address.channel_id:
                return
            self.looked_at, again = table, again or self._needs_new_token(table)
            astray = pressed.id != table.address.message_id
            if again or (
                table.live and (astray or self._supervisor.loop_of(table).is_behind(table))
            ):
                await self._tables.note(table.id, self._with_press)
                loop = self._supervisor.loop_of(table)
                loop.writer.draw_by(0, again=again)
                await loop.answer(self.reply)
                await self._tell_if_blocked(loop)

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
        if not await self.reply.send(message, private=False) and self.reply.used_up:
            with suppress(*FAILURES):
                own = self._supervisor.routes.own(self._address)
                await own.post(message, str(self._interaction.id))

    async def finish(self) -> None:
        """Leave nothing unanswered. Any command also brings back a table that was deleted."""
        await self.reply.acknowledge()
        if self.reply.thinking:
            await self.reply.whisper(notices.nothing_changed(await self.language()))
        unchecked = self._interaction.message is None and not self.has_drawn
        table = await self._tables.in_channel(self._address.channel_id) if unchecked else None
        if table:
            self._supervisor.loop_of(table).look()
        await self._note_presence(self.looked_at or table)

    async def _note_presence(self, table: Gathering | None) -> None:
        """Any press or command, even a refused one, shows that its user is still about."""
        user_id = self._user.id
        if isinstance(table, Table) and not table.parent and next_game.unheard(table, user_id):
            with suppress(NoSuchGame):
                table = await self._tables.note(table.id, next_game.still_about, user_id)
                self._supervisor.loop_of(table).wake()

    def _with_press(self, table: Gathering, now: float) -> Gathering:
        """The press's token is stored with its move, to draw with later."""
        assert self._interaction.message
        pressed, trusts = self._interaction.message.id, self._supervisor.routes.tokens.trusts
        return notes.shown_at(table, now, pressed, self.reply.token, trusts)

    def _needs_new_token(self, table: Gathering) -> bool:
        return table.live and table.messages.needs_new_token(self._supervisor.scheduler.now())

    def _belongs_at_the_bottom(self, table: Gathering) -> bool:
        """A result should not be missed under chat, and only a new post brings a new token."""
        ending = table.game and table.game.ending
        if ending and not self.on_panel:
            return ending.winner is not None or ending.outcome == "bridge_won"
        here = table.awaits_players and table.address.channel_id == self._address.channel_id
        return here and self._needs_new_token(table)

    async def _tell_if_blocked(self, loop: TableLoop) -> None:
        if loop.writer.sender.blocked and not self.blocked:
            self.blocked = True
            await self.reply.whisper(notices.table_blocked(await self.language()))

    async def _give_receipt(self, before: Gathering, change: Change) -> None:
        renderer, label = self._supervisor.renderer, change.table.link_label
        seen = await renderer.public(change.table)
        layout = renderer.layout(seen, await self.language())
        await self.whisper(notices.receipt(seen, layout, change.entries, before.seats, label))
