"""What a cup's screens all say."""

from bot.cups.public import PublicCup
from bot.tables.public import PublicTable
from bot.text.language import Language
from bot.ui import house_rules
from bot.ui.markup import dotted, small


def thread_name(say: Language, number: int) -> str:
    """Not a heat's name, since later rounds use it again."""
    return "🏆 " + say("Cup table {number}", number=number)


def title(table: PublicTable, say: Language) -> str:
    return small(dotted(say("Cup"), house_rules.title(say, table.variant, table.options)))


def why_no_threads(cup: PublicCup, say: Language) -> str | None:
    match cup.no_threads:
        case "chat":
            why = say("I can't make threads in this kind of chat.")
        case "absent":
            why = say("I'm not a member of this server, so I can't make threads.")
        case "permission":
            why = say("I lack **Create Public Threads** or **Send Messages in Threads** here.")
        case "muted":
            why = say("I lack **Send Messages** here, so I use no threads.")
        case "limit":
            why = say("This server has as many threads as Discord allows.")
        case "failed":
            why = say("Discord would not make a thread.")
        case None:
            return None
    return small(f"{why} {say('Heats without one are played here, one after another.')}")
