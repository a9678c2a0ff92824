"""`bridge-bot simulate`: many games on the real engine."""

import json
from argparse import Namespace
from collections import Counter

from tqdm import tqdm

from bot.errors import SetupError
from bot.ops import installed
from bot.rules.autoplay import autoplay
from bot.rules.base import MAX_MOVES
from bot.rules.refusals import Refused
from bot.rules.variant import Options
from bot.text.language import ENGLISH
from bot.text.units import counted
from bot.ui.variant_words import title

BINS, BAR_WIDTH = 12, 40


def main(args: Namespace) -> None:
    variants = installed.variants()
    variant = variants.get(args.variant or next(iter(variants)))
    if variant is None:
        raise SetupError(f"There is no variant {args.variant!r}. Try: {', '.join(variants)}.")
    if args.games < 1:
        raise SetupError("--games must be 1 or more.")
    if args.cards == "ours":
        raise SetupError("A simulation has no server's own card rules. Try --cards kings.")
    players = variant.min_players if args.players is None else args.players
    try:
        variant.check_players(players)
        asked = Options(**{name: getattr(args, name) for name in Options.__struct_fields__})
        options = variant.settle(asked)
    except Refused as refusal:
        raise SetupError(str(refusal)) from None

    rules = variant.build(options)
    flips = hits = actions = crossed = 0
    sips: Counter[int] = Counter()
    for number in tqdm(range(args.games), unit="game", leave=False, disable=None):
        game = autoplay(rules, players, args.seed, number)
        if game.ending and game.ending.outcome == "abandoned":
            raise SetupError(f"{variant.name} had not ended after {MAX_MOVES:,} moves.")
        actions += sum(tally.actions for tally in game.tallies)
        flips += sum(tally.flips for tally in game.tallies)
        hits += sum(tally.hits for tally in game.tallies)
        sips[sum(tally.sips for tally in game.tallies)] += 1
        won_by_crossing = game.ending and game.ending.outcome == "crossed"
        crossed += won_by_crossing or any(tally.crossings for tally in game.tallies)

    figures = {
        "mean_flips": flips / args.games,
        "mean_hits": hits / args.games,
        "mean_sips": sum(sips.elements()) / args.games,
        "crossed_rate": crossed / args.games,
    }
    summary = "On average {mean_flips:.1f} flips, {mean_hits:.2f} hits and {mean_sips:.1f} sips. "
    summary += "Crossed in {crossed_rate:.1%}."
    if not rules.has_hits:
        figures = {name: figures[name] for name in ("mean_flips", "mean_sips")}
        figures["mean_moves"] = actions / args.games
        summary = "On average {mean_moves:.1f} moves and {mean_sips:.1f} sips."
    if args.json:
        run = {"variant": variant.key, "options": options.given(), "players": players}
        run |= {"games": args.games, "seed": args.seed}
        print(json.dumps(run | figures | {"games_by_sips": dict(sorted(sips.items()))}))
        return
    size = f"{counted(ENGLISH, args.games, 'games')}, {counted(ENGLISH, players, 'players')}"
    print(f"{title(ENGLISH, variant, options)}: {size}")
    print(summary.format(**figures))
    print("\nSips in a game, all players together:", *_histogram(sips), sep="\n")


def _histogram(sips: Counter[int]) -> list[str]:
    width = max(sips) // BINS + 1
    bins = Counter(total // width for total in sips.elements())
    return [
        f"{n * width:>4}-{(n + 1) * width - 1:<4} {bins[n] / sips.total():6.1%} "
        + "█" * round(BAR_WIDTH * bins[n] / max(bins.values()))
        for n in range(min(bins), max(bins) + 1)
    ]
