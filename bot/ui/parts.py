"""The pieces of a Components V2 message, and the ids that its buttons carry."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from io import BytesIO
from typing import Any, NamedTuple

import discord
from discord import ButtonStyle, ui

Part = ui.Item[Any]

GREEN, GOLD, GREY = 0x2E9E6B, 0xFCD040, 0x80848E
PICTURE_NAME = "table.png"
_CUSTOM_ID = re.compile(r"bridge:([0-9]{1,19}):([0-9.]{1,20}):([a-z_]{1,20})(?::(.+))?")


class ButtonId(NamedTuple):
    """All that a button or menu knows, so that it works after a restart."""

    game_id: int
    step: str
    action: str
    detail: str | None = None

    def __str__(self) -> str:
        return ":".join(str(part) for part in ("bridge", *self) if part is not None)

    @classmethod
    def parse(cls, custom_id: str) -> "ButtonId | None":
        match = _CUSTOM_ID.fullmatch(custom_id)
        if match is None or int(match[1]) >= 2**63:
            return None
        return cls(int(match[1]), match[2], match[3], match[4])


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

    def view(self) -> ui.LayoutView:
        view = ui.LayoutView(timeout=None)
        view.add_item(ui.Container(*self.parts, accent_colour=self.accent))
        view.stop()  # Or discord.py would keep it for ever. Presses are routed by their id.
        return view

    def files(self) -> list[discord.File]:
        return [discord.File(BytesIO(self.file[1]), self.file[0])] if self.file else []


def text(*lines: str | None) -> Part:
    return ui.TextDisplay("\n".join(filter(None, lines)))


def row(*buttons: Part) -> Part:
    return ui.ActionRow(*buttons)


def button(
    label: str, target: ButtonId, style: ButtonStyle = ButtonStyle.secondary, enabled: bool = True
) -> Part:
    return ui.Button(label=label, custom_id=str(target), style=style, disabled=not enabled)


def menu(
    target: ButtonId, placeholder: str, choices: Iterable[Choice], current: str | None = None
) -> Part:
    options = [
        discord.SelectOption(label=label, value=value, description=about, default=value == current)
        for label, value, about in choices
    ]
    return row(ui.Select(custom_id=str(target), placeholder=placeholder, options=options))


def picture(alt: str) -> Part:
    return ui.MediaGallery(
        discord.MediaGalleryItem(f"attachment://{PICTURE_NAME}", description=alt)
    )


def attachment(name: str) -> Part:
    return ui.File(f"attachment://{name}")
