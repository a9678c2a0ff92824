"""Writing a place's own card rules, as its players would."""

from bot.rules.card_rules import RANKS, CardRule

# The longest lines: once escaped, in UTF-16, and in bytes.
FULLEST = tuple(CardRule(rank, "pick", "*🎴."[rank % 3] * 80) for rank in RANKS)


async def open_form(party, who, rank):
    editor = await who.slash(party.channel, "bridge cards")
    await party.wait(0.3)  # No faster than a thumb.
    return await who.click(editor.response.message, custom_id=f"bridge:0:{rank}:edit_card")


async def submit(party, who, form, line, effect):
    return party._answer(await who.submit_modal(form, {"line": line, "effect": effect}))


async def write(party, rank, line, effect="say", who=None):
    """Returns the editor, or a refusal."""
    who = who or party.mod
    return await submit(party, who, await open_form(party, who, rank), line, effect)
