"""`/bridge party`, its buttons, and where parties and their rounds join the core."""

from typing import Any

import discord
from discord.app_commands import Range

from bot.commands import opening, pages
from bot.commands.app import App
from bot.commands.context import Context, answering
from bot.holders.base import HolderFeature
from bot.party import party as parties
from bot.party import party_recap, party_screens, rounds
from bot.party.party import Party
from bot.party.party_questions import PartyAsking
from bot.party.party_runner import PartyRunner
from bot.party.programme import FIRST_GAME, Programme, on_offer
from bot.party.rounds import Round
from bot.rules.house_rules import Options
from bot.tables.gathering import Gathering
from bot.tables.public import PublicTable
from bot.text.language import Language
from bot.ui import lobby_screen
from bot.ui.components import ButtonId, Extras, Message
from bot.ui.more import Reader
from bot.ui.screens import saying_why_names_are_hidden


async def party(
    interaction: discord.Interaction,
    minutes: Range[int, 15, 120] = 30,
    limit: Range[int, 0, 999] | None = None,
) -> None:
    """Open a party: one game after another, and then a final

    Args:
        minutes: How long until the final (usually 30)
        limit: The most that anyone is dealt, or 0 for no limit (usually a sip a minute, up to 60)
    """
    async with answering(interaction) as ctx:
        lobby = await opening.new_table(ctx, FIRST_GAME, Options())
        planned = Party.from_lobby(
            lobby, programme=Programme(minutes, limit), seed=ctx.app.new_seed()
        )
        await opening.open_table(ctx, planned)


class Parties(HolderFeature[Party]):
    commands = (party,)
    kinds = (Party, Round)

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.runner = PartyRunner(app.supervisor, app.new_seed, app.variants)

    async def press(self, ctx: Context, target: ButtonId, picked: str) -> bool:
        user, games = ctx.user, self.app.variants.values()
        match target.action:
            case "leave_out":
                data: Any = ctx.interaction.data
                await ctx.change_any(parties.leave_out, user, data.get("values", ()), games)
            case "party_limit" if picked in map(str, party_screens.LIMITS):
                await ctx.change_any(parties.set_limit, user, int(picked))
            case "add_party_bot":
                await ctx.change_any(parties.add_bot, user)
            case "start_party":
                await ctx.change_any(parties.start, user, games)
            case "go_on":
                await ctx.change_any(parties.go_on, user, target.step)
            case "pause_party" | "resume_party" as which:
                await ctx.change_any(
                    parties.pause, user, target.step, paused=which == "pause_party"
                )
            case "final_now":
                await ctx.change_any(parties.call_the_final, user, target.step)
            case "help" | "down" if ctx.game_id and isinstance(table := await ctx.table(), Party):
                return await self._about_its_game(ctx, table, target.action)
            case "ask_stop":
                return await self.stop(ctx, await ctx.table())
            case _:
                return await super().press(ctx, target, picked)
        return True

    async def asker(self, ctx: Context, holder: Party) -> PartyAsking:
        return PartyAsking(ctx, await self.runner.catch_up(holder))

    async def stop(self, ctx: Context, table: Gathering) -> bool:
        """During a round it may mean either. The final stops only with the party."""
        if not (its_party := await self.runner.holder_of(table)):
            return False
        asker = await self.asker(ctx, its_party)
        a_round = isinstance(table, Round) and table.live and not table.state.final
        await asker.about_stopping(*((table, its_party) if a_round else (its_party,)))
        return True

    async def extras(
        self, table: Gathering, seen: PublicTable, say: Language, so_far: Extras
    ) -> Extras:
        if not isinstance(table, Round):
            return so_far
        return party_screens.in_a_round(seen, table.state.round, say, final=table.state.final)

    async def screen(
        self, table: Gathering, seen: PublicTable, say: Language, extras: Extras, *, pictures: bool
    ) -> Message | None:
        if not isinstance(table, Party):
            return None
        programme, variants = table.programme, self.app.variants.values()
        if not (table.live or table.mode.begun):
            shown = lobby_screen.closed_lobby(seen, say)
        elif not table.live:
            shown = party_recap.ending(seen, programme, say, pictures=pictures)
        elif programme.stage == "lobby":
            shown = party_screens.lobby(seen, programme, on_offer(variants), say, extras)
        elif programme.stage == "round":
            shown = party_screens.during_a_round(seen, programme, say)
        elif programme.final:
            finalists = programme.finalists(seen.seats, table.state.seed)
            shown = party_screens.between_rounds(seen, programme, finalists, say)
        else:
            shown = party_screens.between_rounds(seen, programme, table.next_game(variants), say)
        return saying_why_names_are_hidden(seen, say, shown)

    async def _about_its_game(self, ctx: Context, its_party: Party, action: str) -> bool:
        """These mean the round that is being played. Before one, How to play teaches that."""
        if its_party.live and its_party.programme.stage == "round":
            ctx.game_id = its_party.round_id
        elif action == "help":
            game, options, cards = rounds.coming(its_party, self.app.variants, await ctx.settings())
            layout = self.app.layouts[game.key](game.build(options, cards), await ctx.language())
            await pages.teach(ctx, game, layout, None)
            return True
        return False

    def own_more(self, holder: Party, seen: PublicTable, say: Language, reader: Reader) -> Message:
        return party_screens.more(seen, holder.programme, say, reader)
