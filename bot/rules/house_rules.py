"""The house rules. The slash options, the flags, the lobby's menu and the rules page all read this.

To add one, give it a field in `Options`, an entry below, a field of the same name in the rules
that obey it, and a place in their variants' `accepts`.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, get_args

from msgspec import Struct
from msgspec.structs import asdict

from bot.rules.card_rules import SetName
from bot.rules.line import Restart
from bot.rules.refusals import Refused
from bot.text.language import Language
from bot.text.marks import N_, Keyword


class Options(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """House rules. Each is named after the field of the rules that it sets."""

    double_down: bool | None = None
    restart: Restart | None = None
    timer: int | None = None
    length: int | None = None
    crossings: int | None = None
    give: bool | None = None
    cards: SetName | None = None

    def given(self) -> dict[str, Any]:
        return {name: value for name, value in asdict(self).items() if value is not None}


@dataclass(frozen=True)
class HouseRule:
    # One line, for the slash option and the flag.
    summary: str
    # In full, for the rules page.
    explanation: str
    # A switch, a span of numbers, or a choice of words.
    takes: type[bool] | range | tuple[str, ...]
    # What the lobby's menu offers. None switches the rule off.
    offered: tuple[Any, ...]
    # Names a value, in the menu and on the table.
    label: Callable[[Language, Any], str]
    # What the menu says of a value, where the summary would not tell it from another.
    about: Mapping[Any, str] = field(default_factory=dict)
    # The house rules that it does not combine with.
    excludes: tuple[str, ...] = ()


HOUSE_RULES = {
    "double_down": HouseRule(
        summary=N_("After a hit, call red or black: half or double"),
        explanation=N_(
            "After a hit, take it or call the colour of the deck's top card. Right halves it, "
            "rounded up, and wrong doubles it. ⚖️ That card is drawn before the new bridge cards. "
            "No call in 30 s, leaving or being skipped means the plain penalty."
        ),
        takes=bool,
        offered=(True, None),
        label=lambda say, on: say("Double Down") if on else say("No Double Down"),
    ),
    "give": HouseRule(
        summary=N_("Safe cards build a stake: flip on, or give it to a friend"),
        explanation=N_(
            "Safe cards build a stake of 1, 2 and then 4. Flip on, or give it to another player "
            "and end your turn. A hit, a time-out, a skip or leaving loses it. It does not combine "
            "with restarts."
        ),
        takes=bool,
        offered=(True, None),
        label=lambda say, on: say("Give or Go") if on else say("No giving"),
        excludes=("restart",),
    ),
    "cards": HouseRule(
        summary=N_("Number cards have rules: the Kings set, or your own from /bridge cards"),
        explanation=N_(
            "A number card may have a line to play out, and one effect. It is still safe, and the "
            "card that crosses has no rule. A pick has twice the usual wait, and without one "
            "nobody takes anything. It does not combine with a clock, restarts or giving."
        ),
        takes=get_args(SetName),
        offered=("kings", "ours", None),
        label=lambda say, name: {
            "kings": say("Kings rules"),
            "ours": say("Our own card rules"),
            None: say("No card rules"),
        }[name],
        about={
            "kings": N_("Rhymes, categories and more, on every number card"),
            "ours": N_("The lines written here with /bridge cards"),
        },
        excludes=("timer", "restart", "give"),
    ),
    "restart": HouseRule(
        summary=N_("A hit sends the next attempt back to the first card"),
        explanation=N_(
            "Every attempt starts at the first card. ⚖️ With shuffle, the numbers go back and the "
            "bridge is shuffled. With redeal they are replaced, which is brutal. Past 36 cards, "
            "the bridge wins."
        ),
        takes=get_args(Restart),
        offered=("shuffle", "redeal", None),
        label=lambda say, way: {
            "shuffle": say("Restart: shuffle"),
            "redeal": say("Restart: redeal"),
            None: say("No restart"),
        }[way],
        about={
            "shuffle": N_("After a hit, the bridge is shuffled and play starts over"),
            "redeal": N_("After a hit, the turned cards are replaced and play starts over. Brutal"),
        },
    ),
    "timer": HouseRule(
        summary=N_("Seconds for each turn"),
        explanation=N_(
            "Cross or hit before the clock runs out, or take 2 and lose the turn. ⚖️ The bridge "
            "does not grow, you cannot double down on it, and the clock stops for a call. It runs "
            "only while the table can be seen."
        ),
        takes=range(5, 121),
        offered=(10, 15, 30, 60, None),
        label=lambda say, n: say("{seconds} s clock", seconds=n) if n else say("No clock"),
    ),
    "length": HouseRule(
        summary=N_("Cards in the first bridge (usually 10)"),
        explanation=N_("The first bridge has 3 to 20 cards."),
        takes=range(3, 21),
        offered=(3, 5, 10, 15, 20),
        label=lambda say, n: say.plural("{count}-card bridge", "{count}-card bridge", n),
    ),
    "crossings": HouseRule(
        summary=N_("Crossings to win a diamond duel (usually 3)"),
        explanation=N_("It takes 1 to 5 crossings to win."),
        takes=range(1, 6),
        offered=(1, 2, 3, 4, 5),
        label=lambda say, n: say.plural(
            "First to {count} crossing", "First to {count} crossings", n
        ),
    ),
}


def clash(options: Options) -> tuple[str, str] | None:
    """Two of these that are on and do not combine."""
    on = [name for name, value in options.given().items() if value]
    return next(((a, b) for a in on for b in HOUSE_RULES[a].excludes if b in on), None)


def require_no_clash(options: Options) -> None:
    if both := clash(options):
        one, other = map(Keyword, both)
        raise Refused("{one} and {other} do not combine. Pick one.", one=one, other=other)
