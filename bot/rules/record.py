"""A finished game as a file that anyone can replay. docs/fairness.md gives the format."""

from collections.abc import Mapping
from itertools import zip_longest
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from bot.rules.card_rules import CardRules
from bot.rules.deck import fingerprint
from bot.rules.events import Event, Played
from bot.rules.game import Game
from bot.rules.refusals import Refused
from bot.rules.variant import Options, Variant

FORMAT = "across-the-bridge record"
# Raise this with any change that makes the same seed and moves play out differently.
RULES_VERSION = 1
# A longer record is written without indentation, which would treble its size.
_INDENTED_MOVES = 2000

Hex256 = Annotated[str, Meta(pattern=r"\A[0-9a-f]{64}\Z")]


class BadRecord(Exception):
    pass


class _Header(Struct, frozen=True):
    format: str
    rules_version: int


class Record(_Header, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    variant: str
    options: Options
    card_rules: CardRules = ()
    players: int
    seed: Hex256
    fingerprint: Hex256
    sips: tuple[int, ...]
    log: tuple[Played, ...]

    def encode(self) -> bytes:
        indent = 1 if len(self.log) <= _INDENTED_MOVES else -1
        return msgspec.json.format(msgspec.json.encode(self), indent=indent) + b"\n"


def decode(text: str, variants: Mapping[str, Variant]) -> Record:
    try:
        header = msgspec.json.decode(text, type=_Header)
    except msgspec.ValidationError:
        header = None
    except (msgspec.DecodeError, RecursionError) as error:
        raise BadRecord(f"it is damaged, or not a game record ({error})") from None
    if header is None or header.format != FORMAT:
        raise BadRecord("it is not a game record from this bot")
    if header.rules_version != RULES_VERSION:
        raise BadRecord(
            f"it has rules version {header.rules_version}, "
            f"and this release replays version {RULES_VERSION}"
        )
    try:
        fields = msgspec.json.decode(text)
        record = msgspec.convert(fields | {"log": ()}, Record)
        variant = _installed(record, variants)
        log = msgspec.convert(fields.get("log"), list[dict[str, Any]])
        return replace(record, log=tuple(variant.read(played, Played) for played in log))
    except (msgspec.DecodeError, RecursionError) as error:
        raise BadRecord(f"it is damaged ({str(error)[:200]!r})") from None


def replay(record: Record, variants: Mapping[str, Variant]) -> Game:
    """The game that the seed and moves give; or a `BadRecord` naming the first difference."""
    if fingerprint(record.seed) != record.fingerprint:
        raise BadRecord("the seed does not match the fingerprint")
    variant = _installed(record, variants)
    try:
        variant.check_players(record.players)
        rules = variant.build(variant.settle(record.options), record.card_rules)
    except Refused as refusal:
        raise BadRecord(f"its set-up is impossible: {refusal}") from None
    if not record.log or record.log[0].move:
        raise BadRecord("the log does not begin with the deal")

    game: Game = rules.start(record.seed, record.players)
    _compare("the deal", record.log[0].events, game.events)
    for number, played in enumerate(record.log[1:], 1):
        if played.move is None:
            raise BadRecord(f"move {number} is missing")
        try:
            game = rules.play(game, played.move)
        except Refused as refusal:
            raise BadRecord(f"move {number} is not allowed: {refusal}") from None
        _compare(f"move {number}", played.events, game.events)

    if not game.ending:
        raise BadRecord("the log stops before the game is over")
    sips = tuple(tally.sips for tally in game.tallies)
    if sips != record.sips:
        raise BadRecord(f"the totals differ: the replay gives {list(sips)}")
    return game


def _installed(record: Record, variants: Mapping[str, Variant]) -> Variant:
    if record.variant not in variants:
        raise BadRecord(f"the variant {record.variant[:40]!r} is not installed")
    return variants[record.variant]


def _compare(where: str, recorded: tuple[Event, ...], replayed: tuple[Event, ...]) -> None:
    for said, found in zip_longest(recorded, replayed):
        if said != found:
            first, second = (
                msgspec.json.encode(event).decode() if event else "nothing"
                for event in (said, found)
            )
            raise BadRecord(f"{where} differs: the record has {first}, the replay gives {second}")
