"""Trying each way in which a game reaches a channel, on a sample table that is stored nowhere."""

import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from math import inf
from typing import Literal, TypeVar

import discord

from bot.check import sample as screens
from bot.check.report import Conditions, Outcome, Result, Step, remedies, report
from bot.delivery.failures import FAILURES, is_rejection
from bot.delivery.reply import REQUEST_SECONDS, Reply
from bot.delivery.routes import Route, Routes, TokenRoute
from bot.delivery.scheduler import Scheduler
from bot.store.database import Database, StorageError, try_saving
from bot.tables.place import Address
from bot.text.language import Language
from bot.ui.components import Message

log = logging.getLogger(__name__)
T = TypeVar("T")

# Since the command: the wait for Flip ends, no further step begins, and the report is shown.
PRESS_SECONDS, LAST_STEP_SECONDS, REPORT_SECONDS = 20, 35, 55
# A new picture is blurred for a second or two.
LOOK_SECONDS = 2.5


class _Failed(Exception):
    """In a way that Discord gives no error for."""

    def __init__(self, outcome: Outcome) -> None:
        self.outcome = outcome


class Check:
    """Each of its two waits ends with a press or with an alarm, whichever comes first."""

    def __init__(
        self,
        command: Reply,
        address: Address,
        conditions: Conditions,
        say: Language,
        db: Database,
        scheduler: Scheduler,
        routes: Routes,
    ) -> None:
        self._command = self._latest = command
        self._id, self.user_id = command.interaction.id, command.interaction.user.id
        self._conditions, self._say = conditions, say
        self._db, self._scheduler, self._routes = db, scheduler, routes
        self._own = routes.own(address)
        self._began = command.token.issued_at
        self._last_step_at = self._began + LAST_STEP_SECONDS
        self._message_id = 0
        self._awaited: Literal["flip", "answer"] | None = None
        # How many pictures have got through, and so which card comes next.
        self._pictures = 0
        self._results: list[Result] = []

    async def begin(self) -> None:
        await self._show("post", self._post)
        self._awaited = "flip" if self._message_id else None
        self._results.append(Result("allowed", "missing" if self._conditions.missing else "ok"))
        await self._step("save", partial(try_saving, self._db))
        if self._message_id:
            self._scheduler.by(self._began + PRESS_SECONDS, self.flip)
        else:
            await self._finish(None)

    async def flip(self, press: Reply | None = None) -> None:
        if self._awaited != "flip":
            return
        self._awaited = None
        if press:
            await self._show("press", partial(_edit_pressed, press))
            await press.acknowledge()
            self._latest = press if press.arrived else self._latest
        else:
            self._results.append(Result("press", "not pressed"))
        self._scheduler.start(self._go_on())

    async def answer(self, press: Reply | None = None, *, changed: bool = False) -> None:
        if self._awaited == "answer":
            outcome: Outcome = "ok" if changed else "unchanged" if press else "not pressed"
            self._results.append(Result("seen", outcome))
            await self._finish(press)

    async def _go_on(self) -> None:
        token, own = TokenRoute(self._routes.client, self._latest.token), self._own
        await self._scheduler.sleep(LOOK_SECONDS)
        await self._show("token edit", partial(token.edit, self._message_id))
        if self._conditions.bot_is_member:
            await self._scheduler.sleep(LOOK_SECONDS)
            await self._show("bot edit", partial(own.edit, self._message_id))
        else:
            self._results.append(Result("bot edit", "no bot"))

        reminder = [self.user_id], screens.reminder(self._say, self.user_id)
        by_the_bot = partial(own.ping, *reminder, str(self._id))
        if not (self._conditions.bot_can_post and await self._remind("bot ping", by_the_bot, own)):
            # With more patience than a game has, so as to learn its id and delete it.
            await self._remind("token ping", partial(token.ping, *reminder, REQUEST_SECONDS), token)
        await self._ask()

    async def _remind(
        self, step: Step, ping: Callable[[], Awaitable[discord.Message]], route: Route
    ) -> bool:
        if sent := await self._step(step, ping):
            await self._scheduler.sleep(LOOK_SECONDS)
            await self._step("delete", partial(route.delete, sent.id))
        return sent is not None

    async def _ask(self) -> None:
        self._awaited = "answer"
        if self._pictures > 1 and await self._replace(
            screens.question(self._say, self._id, self._pictures - 1), self._last_step_at
        ):
            self._scheduler.by(self._began + REPORT_SECONDS, self.answer)
        elif self._awaited:
            self._results.append(Result("seen", "not asked"))
            await self._finish(None)

    async def _finish(self, press: Reply | None) -> None:
        self._awaited = None
        block = report(self._results, self._conditions)
        advice = remedies(self._results, self._conditions)
        log.info("Check %d:\n%s", self._id, "\n".join((block, *advice)))
        message = screens.verdict(self._say, self._results, advice, block)
        with suppress(*FAILURES):
            if press and await press.edit(message):
                return
        with suppress(*FAILURES):
            reply = press or self._latest
            shown = await self._replace(message) or await reply.send(message, private=True)
            if not shown and self._conditions.bot_can_post:  # A late answer has left no token.
                await self._own.post(message, f"{self._id:x}-report")

    async def _replace(self, message: Message, until: float = inf) -> bool:
        """The sample, by the first route that works."""
        routes: list[Route] = [*self._routes.through([self._latest.token, self._command.token])]
        if self._message_id and self._conditions.bot_is_member:
            routes.append(self._own)
        for route in routes:
            if self._scheduler.now() > until:
                break
            with suppress(*FAILURES):
                await route.edit(self._message_id, message)
                return True
        return False

    async def _show(self, step: Step, send: Callable[[Message], Awaitable[None]]) -> None:
        """The next picture. If Discord rejects it, the check goes on in text, as a game would."""
        sample = partial(screens.sample, self._say, self._id, self._pictures, step == "post")

        async def with_picture() -> None:
            try:
                await send(sample(pictures=True))
            except discord.HTTPException as error:
                with suppress(_Failed, *FAILURES):
                    if is_rejection(error):
                        await send(sample(pictures=False))
                raise
            self._pictures += 1

        await self._step(step, with_picture)

    async def _post(self, message: Message) -> None:
        self._message_id = await self._command.post(message) or 0
        if not self._message_id:
            raise self._command.error or _Failed(
                "private" if self._command.kept_private else "late"
            )

    async def _step(self, step: Step, request: Callable[[], Awaitable[T]]) -> T | None:
        if self._scheduler.now() > self._last_step_at and step != "delete":
            self._results.append(Result(step, "out of time"))
            return None
        began, answer, result = time.perf_counter(), None, Result(step, "ok")
        try:
            answer = await request()
        except discord.HTTPException as error:  # Its text is left out: it may quote a message.
            result = Result(step, "refused", status=error.status, code=error.code)
        except FAILURES:
            result = Result(step, "no answer")
        except StorageError:
            result = Result(step, "not saved")
        except _Failed as failure:
            result = Result(step, failure.outcome)
        self._results.append(result._replace(seconds=time.perf_counter() - began))
        return answer


async def _edit_pressed(press: Reply, message: Message) -> None:
    if not await press.edit(message):
        raise press.error or _Failed("late")
