"""The private page of a place's own card rules, its form and its questions."""

from discord import RadioGroupOption, TextStyle, ui

from bot.rules.card_rules import LINE_LENGTH, RANKS, CardRule, CardRules
from bot.text.language import Language
from bot.text.marks import N_
from bot.ui import card_lines
from bot.ui.components import NO_GAME, ButtonId, Message, button, divider, row, rows, text
from bot.ui.markup import code, small
from bot.ui.settings_pages import confirmation

FOR_MODERATORS = N_("Changing the card rules takes the Manage Messages permission.")
# In place of an effect, it clears the rank.
NO_RULE = "none"
_RANKS_IN_A_ROW = 3


def editor(say: Language, rules: CardRules, *, may_edit: bool) -> Message:
    """A rank is a button, since a menu would keep showing one whose form was closed."""
    written = {rule.rank: card_lines.entry(say, rule, "ours") for rule in rules}
    ranks = (written.get(rank) or f"{code(str(rank))} —" for rank in RANKS)
    how = say(
        "To play them, type {command}, or pick them in a lobby's menu. A game keeps the rules "
        "that it was dealt with.",
        command=code("/bridge start cards:ours"),
    )
    parts = [
        text(f"### {say('Our own card rules')}", *ranks),
        divider(),
        text(
            small(how) if rules else None,
            say("Press a number to write its rule.") if may_edit else small(say(FOR_MODERATORS)),
        ),
    ]
    if may_edit:
        keys = [button(str(rank), ButtonId(NO_GAME, "edit_card", str(rank))) for rank in RANKS]
        parts += rows(keys, _RANKS_IN_A_ROW)
        copy = button(say("Copy Kings"), ButtonId(NO_GAME, "ask_copy_cards"))
        empty = button(say("Clear all"), ButtonId(NO_GAME, "ask_empty_cards"), enabled=bool(rules))
        parts.append(row(copy, empty))
    return Message(parts)


def form(say: Language, rank: int, rules: CardRules) -> ui.Modal:
    rule = next((rule for rule in rules if rule.rank == rank), CardRule(rank, "say"))
    line: ui.TextInput[ui.Modal] = ui.TextInput(
        custom_id="line",
        style=TextStyle.paragraph,
        default=rule.line or None,
        max_length=LINE_LENGTH,
        required=not rule.line,  # A rule may be cleared with its line rubbed out.
    )
    labels = {effect: say(words) for effect, words in card_lines.EFFECTS.items()}
    labels |= {NO_RULE: say("Clear this rule")} if rule.line else {}
    options = [
        RadioGroupOption(label=label[:100], value=value, default=value == rule.effect)
        for value, label in labels.items()
    ]
    title = say("The rule for the {rank}", rank=rank)[:45]
    asked = ui.Modal(title=title, custom_id=str(ButtonId(NO_GAME, "save_card", str(rank))))
    about = say("Everyone sees it when the card is turned.")[:100]
    asked.add_item(ui.Label(text=say("The line")[:45], description=about, component=line))
    effect: ui.RadioGroup[ui.Modal] = ui.RadioGroup(custom_id="effect", options=options)
    asked.add_item(ui.Label(text=say("What happens")[:45], component=effect))
    return asked


def confirm_copying(say: Language) -> Message:
    question, yes = say("Start from the Kings rules?"), ButtonId(NO_GAME, "copy_cards")
    warning = say("They replace every rule that is written here. You can then change each one.")
    return confirmation(say, question, warning, say("Copy Kings"), yes, no="cards")


def confirm_emptying(say: Language) -> Message:
    question, yes = say("Clear all the card rules?"), ButtonId(NO_GAME, "empty_cards")
    warning = say("Games under way keep theirs. This cannot be undone.")
    return confirmation(say, question, warning, say("Clear all"), yes, no="cards")
