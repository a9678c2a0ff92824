import json
import os
import subprocess

import pytest

from bot.cli import main
from tests.support.standin.process import ROOT
from tests.support.terminal import BOT


def simulate(capsys, options):
    status = main(["simulate", "--games", "200", *options.split()])
    return status, *capsys.readouterr()


def test_the_same_seed_gives_the_same_figures(capsys):
    runs = [json.loads(simulate(capsys, f"--seed {seed} --json")[1]) for seed in (1, 1, 2)]
    assert runs[0] == runs[1] and runs[0]["mean_flips"] != runs[2]["mean_flips"]
    assert runs[0]["mean_sips"] == pytest.approx(runs[0]["mean_flips"] - 10 + 1)
    assert (runs[0]["players"], runs[0]["crossed_rate"]) == (2, 1)


def test_the_summary_has_a_histogram_and_no_progress_bar_off_a_terminal(capsys):
    status, out, err = simulate(capsys, "--variant speed --double-down --length 3 --players 4")
    assert (status, err) == (0, "") and "█" in out
    assert out.startswith("Speed Bridge · Double Down · 3-card bridge: 200 games, 4 players")


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ("--cards ours", "Try --cards kings"),
        ("--cards kings --give", "do not combine"),
        ("--variant poker", "classic, solo"),
        ("--variant diamond --length 5", "length does not apply"),
        ("--variant solo --players 2", "for 1 player, not 2"),
        ("--length 99", "from 3 to 20"),
        ("--games 0", "--games"),
    ],
)
def test_bad_options_are_named(capsys, options, reason):
    status, _, err = simulate(capsys, options)
    assert status == 1 and reason in err


@pytest.mark.parametrize(
    ("options", "figures"), [("--give", (32.4, 9.15, 37.2)), ("--variant bus", (16.2, 4.58, 17.4))]
)
def test_gifts_and_the_bus_match_the_model(capsys, options, figures):
    found = json.loads(simulate(capsys, f"{options} --games 1000 --json")[1])
    means = [found[f"mean_{name}"] for name in ("flips", "hits", "sips")]
    assert means == pytest.approx(figures, rel=0.07) and found["crossed_rate"] == 1


def test_kings_has_the_cards_of_classic_and_seven_sips_more_for_every_nine_numbers(capsys):
    """For two: four picks, one for the player, and one for both. The last number has no rule."""
    plain, kings = (json.loads(simulate(capsys, f"{o} --json")[1]) for o in ("", "--cards kings"))
    assert (kings["mean_flips"], kings["mean_hits"]) == (plain["mean_flips"], plain["mean_hits"])
    numbers = plain["mean_flips"] - plain["mean_hits"] - 1
    assert kings["mean_sips"] - plain["mean_sips"] == pytest.approx(numbers * 7 / 9, rel=0.05)


def test_a_reader_that_stops_early_gets_no_traceback():
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer) as closed:
        command = [*BOT, "simulate", "--games", "1"]
        done = subprocess.run(command, cwd=ROOT, stdout=closed, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (1, b"")
