"""`bridge-bot verify`: replay a game record."""

from argparse import Namespace

from bot.cog import discover, variants_of
from bot.errors import SetupError
from bot.rules.record import BadRecord, decode, replay
from bot.textfile import decode_text
from bot.ui.words import count

MAX_BYTES = 5_000_000


def main(args: Namespace) -> None:
    try:
        with args.file.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise BadRecord(f"it is over {MAX_BYTES // 1_000_000} MB, too large for a game record")
        record = decode(decode_text(data))
        variants = variants_of(discover())
        replay(record, variants)
    except OSError as error:
        raise SetupError(f"Cannot read {args.file}: {error.strerror}.") from None
    except BadRecord as error:
        raise SetupError(f"{args.file} does not verify: {str(error).rstrip('.')}.") from None
    moves = count(len(record.log) - 1, "moves")
    print(f"Verified: {variants[record.variant].name}, {moves}, every card as the seed dealt it.")
    print(f"Fingerprint: {record.fingerprint}")
    print("The deck was fair if the table showed this fingerprint from the deal on.")
