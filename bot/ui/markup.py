"""Names, cards, links and times in Discord's markdown."""

from collections.abc import Iterable, Sequence
from string import ascii_uppercase
from typing import Protocol

from bot.rules.cards import Card
from bot.tables.place import Address
from bot.tables.seat import Controller, Seat
from bot.text.escaping import plain, shortened
from bot.text.language import Language

MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


class Named(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def controller(self) -> Controller: ...


def name(say: Language, who: Named) -> str:
    """The stored name, since a mention can show as an unknown user."""
    if who.controller == "guest" and not who.name:
        return say("Guest")
    return say(who.name) if who.controller == "bot" else user_name(say, who.name)


def name_in_a_label(say: Language, who: Named) -> str:
    """A button or a menu shows no markdown, so a name needs no escaping there."""
    return say(who.name) if who.controller == "bot" else shortened(who.name) or say("Someone")


def neutral_name(say: Language, seat: Seat) -> str:
    """A letter, since a number would run into the score that follows it."""
    rounds, place = divmod(seat.id, len(ascii_uppercase))
    return say("Player {letter}", letter=ascii_uppercase[place] * (rounds + 1))


def user_name(say: Language, typed: str) -> str:
    return plain(typed) or say("Someone")


def names(say: Language, everyone: Iterable[Named], most: int = 8) -> str:
    shown = [name(say, who) for who in everyone]
    if (others := len(shown) - most) > 1:
        shown[most:] = [more(say, others)]
    return say.all_of(shown)


def mentions(user_ids: Iterable[int]) -> str:
    return " ".join(f"<@{user_id}>" for user_id in user_ids)


def bold(words: str) -> str:
    return f"**{words}**"


def small(words: str) -> str:
    """Nothing, for no words."""
    return words and f"-# {words}"


def code(words: str) -> str:
    return f"`{words}`"


def dotted(*facts: str | None) -> str:
    return " · ".join(filter(None, facts))


def cards(*faces: Card) -> str:
    """As code and in text style. As emoji, the black suits would vanish on Discord's dark grey."""
    return " ".join(f"`{face}\N{VARIATION SELECTOR-15}`" for face in faces)


def countdown(unix_time: float) -> str:
    return f"<t:{unix_time:.0f}:R>"


def duration(say: Language, seconds: float) -> str:
    whole = max(1, round(seconds))
    if whole >= 120 and not whole % 60:
        return say.plural("{count} minute", "{count} minutes", whole // 60)
    return say("{seconds} s", seconds=whole)


def link(address: Address) -> str:
    place, channel_id, message_id = address
    channel = f"https://discord.com/channels/{place.guild_id or '@me'}/{channel_id}"
    return f"{channel}/{message_id}" if message_id else channel


def length(words: str) -> int:
    """As Discord counts towards a message's 4,000 characters, of which an emoji may be two."""
    return len(words.encode("utf-16-le")) // 2


def within(say: Language, room: int, pieces: Sequence[str], between: str) -> str:
    """All of them, unless they would be too long for a message. Then it counts the rest."""
    for kept, piece in enumerate(pieces):
        if (room := room - length(piece + between)) < 0:
            return f"{between.join(pieces[:kept])} (+ {more(say, len(pieces) - kept)})"
    return between.join(pieces)


def more(say: Language, count: int) -> str:
    return say.plural("{count} more", "{count} more", count)
