"""`bridge-bot verify`: replay a game record."""

from argparse import Namespace

from bs4 import UnicodeDammit

from bot.errors import SetupError
from bot.ops import installed
from bot.rules.game import Game
from bot.rules.record import BadRecord, decode, replay
from bot.tables.endings import all_finished_a_turn
from bot.text.language import ENGLISH
from bot.text.units import counted

MAX_BYTES = 5_000_000
_OUTCOMES = {
    "crossed": "seat {} crossed and won",
    "finished": "seat {} won",
    "forfeit": "forfeited to seat {}",
    "bridge_won": "the bridge won",
    "gave_up": "given up",
    "stopped": "stopped, with no winner",
    "abandoned": "abandoned, with no winner",
}


def main(args: Namespace) -> None:
    try:
        with args.file.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise BadRecord(f"it is over {MAX_BYTES // 1_000_000} MB, too large for a game record")
        variants = installed.variants()
        record = decode(
            UnicodeDammit(data, user_encodings=["utf-8"]).unicode_markup or "", variants
        )
        game = replay(record, variants)
    except OSError as error:
        raise SetupError(f"Cannot read {args.file}: {error.strerror}.") from None
    except BadRecord as error:
        raise SetupError(f"{args.file} does not verify: {str(error).rstrip('.')}.") from None
    moves = counted(ENGLISH, len(record.log) - 1, "moves")
    print(f"Verified: {variants[record.variant].name}, {moves}, every card as the seed dealt it.")
    print(f"Outcome: {_outcome(game)}.")
    totals = (f"seat {number}: {total}" for number, total in enumerate(record.sips, 1))
    print(f"Penalties, in the lobby's order: {', '.join(totals)}.")
    print(f"Fingerprint: {record.fingerprint}")
    print("The deck was fair if the table showed this fingerprint, under More, during the game.")
    print("A record is not signed, so this does not prove its variant, its options or who played.")


def _outcome(game: Game) -> str:
    assert game.ending
    outcome, winner = game.ending.outcome, game.ending.winner
    if outcome == "forfeit" and not all_finished_a_turn(game):
        return "forfeited too soon to count, with no winner"
    if winner is None and outcome in ("crossed", "finished"):
        return "no winner"
    return _OUTCOMES[outcome].format(None if winner is None else winner + 1)
