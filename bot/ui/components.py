"""Components V2 messages, and the ids that their buttons carry.

Labels are cut to Discord's limits, since it refuses a whole message over one long translation.
"""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from io import BytesIO
from typing import Any, NamedTuple

import discord
import msgspec
from discord import ButtonStyle, ui

from bot.text.units import Amount

Part = ui.Item[Any]

GREEN, RED, GOLD, GREY = 0x2E9E6B, 0xE5484D, 0xFCD040, 0x80848E
PICTURE_NAME = "table.jpg"
# The game id of a button on a page that belongs to no game.
NO_GAME = 0
_ROW_LENGTH = 5
_CUSTOM_ID = re.compile(r"bridge:([0-9]{1,19}):([0-9.]{1,20}):([a-z_]{1,20})(?::(.+))?")


class ButtonId(NamedTuple):
    """All that a button or menu knows, so that it works after a restart."""

    game_id: int
    action: str
    # For a move, the decision that it answers. For a page, its number.
    step: str = "0"
    detail: str | None = None

    def __str__(self) -> str:
        custom_id = f"bridge:{self.game_id}:{self.step}:{self.action}"
        return f"{custom_id}:{self.detail}" if self.detail else custom_id

    @classmethod
    def parse(cls, custom_id: str) -> "ButtonId | None":
        match = _CUSTOM_ID.fullmatch(custom_id)
        if match is None or int(match[1]) >= 2**63:
            return None
        return cls(int(match[1]), match[3], match[2], match[4])


class Choice(NamedTuple):
    label: str
    value: str
    description: str | None = None


@dataclass(frozen=True)
class Message:
    """One framed panel, with a file if a part refers to it."""

    parts: list[Part]
    accent: int = GREEN
    file: tuple[str, bytes] | None = None
    # The users whom it may ping.
    mentions: tuple[int, ...] = ()

    @cached_property
    def view(self) -> ui.LayoutView:
        view = ui.LayoutView(timeout=None)
        view.add_item(ui.Container(*self.parts, accent_colour=self.accent))
        view.stop()  # So that discord.py does not keep it. Presses are routed by their id.
        return view

    @cached_property
    def digest(self) -> int:
        """Equal for messages that look the same."""
        panel = self.view.children[0].to_component_dict()
        return hash((msgspec.json.encode(panel), self.file))

    def files(self) -> list[discord.File]:
        return [discord.File(BytesIO(self.file[1]), self.file[0])] if self.file else []


class Extras(NamedTuple):
    """What the features add to a table's screens."""

    # In a lobby: under its title, under its seats, and below its buttons. An ending has `foot` too.
    top: str = ""
    foot: Sequence[str] = ()
    last_row: Part | None = None
    # In a game: in place of its number, under its first headline, and in place of Join.
    subtitle: str = ""
    opening: str = ""
    control: Part | None = None
    # At its end: beside Game log, in place of who is up next, and in place of Next game.
    looking_back: Part | None = None
    what_next: str = ""
    way_on: Part | None = None
    # What each seat has been dealt tonight, by its id.
    tonight: Mapping[int, Amount] = {}


def text(*lines: str | None) -> Part:
    return ui.TextDisplay("\n".join(filter(None, lines)))


def divider() -> Part:
    return ui.Separator()


def row(*buttons: Part | None) -> Part:
    return ui.ActionRow(*filter(None, buttons))


def rows(buttons: Sequence[Part], length: int = _ROW_LENGTH) -> list[Part]:
    """As many as they need."""
    return [row(*buttons[at : at + length]) for at in range(0, len(buttons), length)]


def button(
    label: str,
    target: ButtonId,
    style: ButtonStyle = ButtonStyle.secondary,
    *,
    enabled: bool = True,
    emoji: str | None = None,
) -> Part:
    return ui.Button(
        label=label[:80], custom_id=str(target), style=style, disabled=not enabled, emoji=emoji
    )


def link_button(label: str, url: str) -> Part:
    return ui.Button(label=label[:80], url=url)


def menu(
    target: ButtonId,
    placeholder: str,
    choices: Iterable[Choice],
    current: str | None = None,
    *,
    ticked: Collection[str] | None = None,
) -> Part:
    """Given `ticked`, it takes any number. With no choices it is disabled, but needs an option."""
    options = [
        discord.SelectOption(
            label=label[:100],
            value=value,
            description=about and about[:100],
            default=value == current or value in (ticked or ()),
        )
        for label, value, about in choices
    ]
    return row(
        ui.Select(
            custom_id=str(target),
            placeholder=placeholder[:150],
            options=options or [discord.SelectOption(label="…")],
            disabled=not options,
            min_values=1 if ticked is None else 0,
            max_values=1 if ticked is None else len(options),
        )
    )


def picture(alt: str) -> Part:
    item = discord.MediaGalleryItem(f"attachment://{PICTURE_NAME}", description=alt[:1024])
    return ui.MediaGallery(item)


def attachment(name: str) -> Part:
    return ui.File(f"attachment://{name}")
