"""Guess points, counted again from the guesses that were made and the cards that were seen."""

from collections import Counter, defaultdict

from bot.rules.cards import weight
from bot.rules.events import Crossed, Flipped, Gave
from bot.tables import guessing


class Recount:
    def __init__(self, top):
        self.top, self.points = top, Counter()
        self._guesses, self._safe = defaultdict(dict), Counter()

    def guess(self, user, answer):
        step = guessing.open_question(self.top.table).step
        self.top.do(guessing.guess, user, step, answer)
        assert not self._safe[step], "a card of that turn was known"
        self._guesses[step][user] = answer

    def do(self, action, *args):
        top, seen = self.top, len(self.top.entries)
        step = self._step()
        top.do(action, *args)
        for event in (event for entry in top.entries[seen:] for event in entry.events):
            if isinstance(event, Crossed):
                self._settle(step, 2)
            elif isinstance(event, Gave) or (isinstance(event, Flipped) and weight(event.card)):
                self._settle(step, {0: 0, 1: 1, 2: 1}.get(self._safe[step], 2))
            elif isinstance(event, Flipped):
                self._safe[step] += 1
        if top.table.game and top.table.live:
            for gone in self._guesses.keys() - {
                self._step(),
                guessing.open_question(top.table).step,
            }:
                del self._guesses[gone]

    def _step(self):
        game = self.top.table.game
        return game and f"{game.turn}.{game.active}"

    def _settle(self, step, answer):
        self.points.update(u for u, each in self._guesses.pop(step, {}).items() if each == answer)
