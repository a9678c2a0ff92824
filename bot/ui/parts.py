"""The pieces of a Components V2 message, and the ids that its buttons carry.

A part is the JSON that Discord's component reference describes. discord.py's item classes would
give the same JSON, at several times the cost and with state that these buttons do not have.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from io import BytesIO
from typing import Any, NamedTuple

import discord
from discord import ButtonStyle, ComponentType

Part = dict[str, Any]

GREEN, GOLD, GREY = 0x2E9E6B, 0xFCD040, 0x80848E
PICTURE_NAME = "table.png"
# The game id of a button on a page that belongs to no game.
NO_GAME = 0
_CUSTOM_ID = re.compile(r"bridge:([0-9]{1,19}):([0-9.]{1,20}):([a-z_]{1,20})(?::(.+))?")


class ButtonId(NamedTuple):
    """All that a button or menu knows, so that it works after a restart."""

    game_id: int
    step: str
    action: str
    detail: str | None = None

    def __str__(self) -> str:
        custom_id = f"bridge:{self.game_id}:{self.step}:{self.action}"
        return f"{custom_id}:{self.detail}" if self.detail else custom_id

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

    def view(self) -> discord.ui.LayoutView:
        return _Layout(
            _part(ComponentType.container, components=self.parts, accent_color=self.accent)
        )

    def files(self) -> list[discord.File]:
        return [discord.File(BytesIO(self.file[1]), self.file[0])] if self.file else []


class _Layout(discord.ui.LayoutView):
    def __init__(self, panel: Part) -> None:
        super().__init__(timeout=None)
        self._panel = panel
        self.stop()  # So that discord.py does not keep it. Presses are routed by their id.

    def to_components(self) -> list[Part]:
        return [self._panel]

    def has_components_v2(self) -> bool:
        return True


def _part(kind: ComponentType, **fields: Any) -> Part:
    return {"type": kind.value, **fields}


def text(*lines: str | None) -> Part:
    return _part(ComponentType.text_display, content="\n".join(filter(None, lines)))


def divider() -> Part:
    return _part(ComponentType.separator)


def row(*buttons: Part) -> Part:
    return _part(ComponentType.action_row, components=list(buttons))


def button(
    label: str, target: ButtonId, style: ButtonStyle = ButtonStyle.secondary, enabled: bool = True
) -> Part:
    return _part(
        ComponentType.button,
        label=label,
        custom_id=str(target),
        style=style.value,
        disabled=not enabled,
    )


def menu(
    target: ButtonId, placeholder: str, choices: Iterable[Choice], current: str | None = None
) -> Part:
    options = [
        discord.SelectOption(
            label=label, value=value, description=about, default=value == current
        ).to_dict()
        for label, value, about in choices
    ]
    return row(
        _part(ComponentType.select, custom_id=str(target), placeholder=placeholder, options=options)
    )


def picture(alt: str) -> Part:
    item = {"media": {"url": f"attachment://{PICTURE_NAME}"}, "description": alt}
    return _part(ComponentType.media_gallery, items=[item])


def attachment(name: str) -> Part:
    return _part(ComponentType.file, file={"url": f"attachment://{name}"})
