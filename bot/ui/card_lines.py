"""The number cards' rules in words."""

from bot.rules.card_rules import KINGS, CardRule, CardRules, SetName, rule_for
from bot.rules.cards import Card
from bot.tables.public import PublicTable
from bot.text.escaping import defused
from bot.text.language import Language
from bot.text.marks import N_
from bot.ui.markup import cards, code, small

# With a bare number, since each player has their own unit.
EFFECTS: dict[str, str] = {
    "say": N_("No penalty"),
    "take": N_("The player takes 1"),
    "everyone": N_("Everyone takes 1"),
    "pick": N_("The player picks who takes 1"),
}
# For those ranks of Kings that are a little game.
_HOW_TO_PLAY = {
    8: N_("Take turns, and answer each question with another."),
    9: N_("Say a word, and take turns to rhyme with it."),
    10: N_("Name a category, and take turns to add to it."),
}


def line(say: Language, rule: CardRule, set_name: SetName | None) -> str:
    """Kings is translated, and what users wrote is mere text. A hidden line leaves its effect."""
    if not rule.line:
        return say(EFFECTS[rule.effect])
    return say(rule.line) if set_name == "kings" else defused(rule.line)


def line_of(table: PublicTable, say: Language, card: Card) -> str:
    rule = rule_for(card, table.card_rules)
    return line(say, rule, table.options.cards) if rule else ""


def with_its_line(table: PublicTable, say: Language, card: Card) -> str:
    return f"{cards(card)} {line_of(table, say, card)}"


def how_to_play(say: Language, rule: CardRule | None) -> str:
    """A line that was copied from Kings has this too, until it is changed."""
    same = (each for each in KINGS if rule and rule.line in (each.line, say(each.line)))
    return next((say(_HOW_TO_PLAY.get(each.rank, "")) for each in same), "")


def entry(say: Language, rule: CardRule, set_name: SetName | None) -> str:
    """One rank of a list."""
    about = small(say(EFFECTS[rule.effect]) if rule.line else hidden(say))
    return f"{code(str(rule.rank))} {line(say, rule, set_name)}\n{about}"


def taught(say: Language, rules: CardRules, set_name: SetName | None) -> list[str]:
    """The list for a rules page."""
    lines = ((entry(say, rule, set_name), small(how_to_play(say, rule))) for rule in rules)
    return [each for both in lines for each in both if each]


def hidden(say: Language) -> str:
    return say("This server's AutoMod refused this card's line, so it plays without.")


def none_written(table: PublicTable, say: Language) -> str:
    """For a lobby whose place has emptied its set."""
    if table.card_rules or not table.options.cards:
        return ""
    words = say(
        "No card rules are written here, so the numbers are plain. {command} writes some.",
        command=code("/bridge cards"),
    )
    return small(f"⚠️ {words}")
