"""A message as a player sees it, read from the components that Discord was sent."""

import re

ROW, BUTTON, MENU, TEXT, GALLERY, CONTAINER = 1, 2, 3, 10, 12, 17

# Discord answers a larger message with HTTP 500. What it counts is unknown, so every string does.
MOST_BYTES = 10_000
_MOVES = ("Flip", "Left", "Red", "Higher", "Inside", "♠")


def _bytes_in(part):
    if isinstance(part, dict | list):
        return sum(map(_bytes_in, part.values() if isinstance(part, dict) else part))
    return len(part.encode()) if isinstance(part, str) else 0


def walk(components):
    for component in components:
        yield component
        yield from walk(component.get("components", ()))


def actions(screen):
    """The ids of its buttons and menus, by what they do."""
    ids = (part["custom_id"] for part in screen.parts if part.get("custom_id"))
    return {custom_id.split(":")[3]: custom_id for custom_id in ids}


class Screen:
    def __init__(self, message_id, components, content="", private=False):
        self.id = message_id
        self.private = private
        self.parts = list(walk(components))
        lines = [content] if content else []
        self.text = "\n".join(lines + [p["content"] for p in self.parts if p["type"] == TEXT])
        self._length = len(self.text.encode("utf-16-le")) // 2
        self.size = _bytes_in([content, components])
        self.text = self.text.replace("\N{VARIATION SELECTOR-15}", "")

    def __contains__(self, words):
        return words in self.text

    def __repr__(self):
        return f"Screen({self.text!r}, {self.labels})"

    @property
    def is_panel(self):
        return any(part["type"] == CONTAINER for part in self.parts)

    @property
    def buttons(self):
        """The ones that can be pressed."""
        return [p for p in self.parts if p["type"] == BUTTON and not p.get("disabled")]

    @property
    def labels(self):
        return [button["label"] for button in self.buttons]

    @property
    def rows(self):
        """The labels of each row of buttons, lit or not."""
        rows = (p["components"] for p in self.parts if p["type"] == ROW)
        return [[button["label"] for button in row] for row in rows if row[0]["type"] == BUTTON]

    @property
    def foot(self):
        """Each part from the first row of moves down: its type, and any words."""
        rows = (n for n, part in enumerate(self.parts) if part["type"] == ROW)
        first = next(n for n in rows if not self.parts[n + 1]["custom_id"].endswith(":resume"))
        return tuple((p["type"], p.get("label") or p.get("content")) for p in self.parts[first:])

    @property
    def menus(self):
        return {p["placeholder"]: p for p in self.parts if p["type"] == MENU}

    @property
    def has_picture(self):
        return any(part["type"] == GALLERY for part in self.parts)

    @property
    def on_turn(self):
        """The name of whoever's turn it is."""
        found = re.search(r"^👉 \*\*(.*?)\*\*( ·|$)", self.text, re.MULTILINE)
        return found and re.sub(r"\\|\u200b", "", found[1])

    @property
    def active(self):
        """The same as an id, for the stand-in's users, who are named after theirs."""
        return self.on_turn and int(self.on_turn.removeprefix("user"))

    @property
    def headline(self):
        return re.search(r"^###? (?!⏱️ |⏸️ .*<t:)(.*)", self.text, re.MULTILINE)[1]

    @property
    def countdown(self):
        """The Unix time that it runs to."""
        return int(re.search(r"<t:(\d+):R>", self.text)[1])

    @property
    def over(self):
        return "Next game" in self.labels

    def button(self, *beginnings):
        """The id of the first button whose label begins with one of these."""
        found = [b["custom_id"] for b in self.buttons if b["label"].startswith(beginnings)]
        assert found, f"no {beginnings} in {self}"
        return found[0]

    @property
    def next_move(self):
        return self.button(*_MOVES)

    @property
    def player_menu(self):
        return next((menu for menu in self.menus.values() if ":aim:" in menu["custom_id"]), None)

    @property
    def pickable(self):
        """The value for each name in the menu of players, if it can be used."""
        menu = self.player_menu
        return (
            {o["label"]: o["value"] for o in menu["options"]}
            if menu and not menu["disabled"]
            else {}
        )

    @property
    def way_on(self):
        """The id of a move, and the values to send with it if the table waits for a pick."""
        if self.pickable and not any(label.startswith(_MOVES) for label in self.labels):
            return self.player_menu["custom_id"], [*self.pickable.values()][:1]
        return self.next_move, None

    def assert_fits_discord(self):
        ids = [part["custom_id"] for part in self.parts if part.get("custom_id")]
        assert len(self.parts) <= 40
        assert self._length <= (4000 if self.is_panel else 2000)
        assert self.size <= MOST_BYTES
        assert len(ids) == len(set(ids)) and all(len(custom_id) <= 100 for custom_id in ids)
        for part in self.parts:
            assert part.get("content") != "" and len(part.get("label", "")) <= 38
            assert part["type"] != ROW or 1 <= len(part["components"]) <= 5
            assert part["type"] != MENU or 1 <= len(part["options"]) <= 25
            for option in part.get("options", ()):  # One of 100 may have been cut short.
                assert max(len(option.get(k) or "") for k in ("label", "description")) < 100
            for item in part.get("items", ()):
                assert 1 <= len(item["description"]) <= 1024
