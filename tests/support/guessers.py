"""A full table where everyone guesses, on a slow line with a limit on edits."""

import asyncio
import re

from tests.support.standin.process import until

EVERYONE, CARDS = range(1, 21), 8


async def guessing_crowd(discord, table, seconds):
    """Everyone guesses, or guesses again, before each card, within `seconds`.

    Returns each state that was shown.
    """
    seen, presses = [], []

    def note_the_cards(message_id):
        lines = discord.screen(message_id).text.splitlines()
        state = "\n".join(line for line in lines if not line.startswith("-# "))
        if state not in seen[-1:]:
            seen.append(state)

    discord.latency, discord.rate_limits, discord.limits.on_token_edits = 0.15, True, True
    discord.uploads, discord.watcher = 0, note_the_cards
    note_the_cards(table.id)
    for card in range(1, CARDS + 1):
        about = int(re.search(r"Safe cards for \*\*user(\d+)", table.text)[1])
        for user in set(EVERYONE) - {about}:
            guess = table.button(("0", "1–2", "3+")[(user + card) % 3])
            presses.append(await discord.press(user, table.id, guess))
            await asyncio.sleep(seconds / len(EVERYONE))
        await until(lambda: all(sent.answered.is_set() for sent in presses))
        await discord.press(table.active, table.id, table.next_move)
        await until(lambda card=card: len(seen) > card)
        table = discord.screen(table.id)
    assert not any(sent.whispers for sent in presses)
    return seen
