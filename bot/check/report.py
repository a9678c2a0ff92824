"""What `/bridge check` found, as a block for a bug report. Like the log, it is in English."""

import math
from collections.abc import Iterator, Sequence
from textwrap import fill
from typing import Literal, NamedTuple, get_args

Edit = Literal["press", "token edit", "bot edit"]
Step = Literal["post", "allowed", "save", "bot ping", "token ping", "delete", "seen"] | Edit
Failure = Literal["refused", "no answer", "late", "private", "missing", "not saved", "unchanged"]
Omission = Literal["no bot", "not pressed", "not asked", "out of time"]
Outcome = Literal["ok"] | Failure | Omission

_PHONE_COLUMNS = 26
_STEPS: dict[Step, str] = {
    "post": "Post a table",
    "allowed": "Permissions",
    "save": "Save",
    "press": "Press edit",
    "token edit": "Token edit",
    "bot edit": "Bot edit",
    "bot ping": "Bot ping",
    "token ping": "Token ping",
    "delete": "Ping deleted",
    "seen": "Picture changed",
}
_OMISSIONS: dict[Outcome, str] = {
    "not pressed": "Nothing was pressed. If you did press, check the log and the bot's network.",
    "not asked": "Mend the failures first.",
    "out of time": "The other steps took too long.",
}
_TOO_SLOW = "The bot answered too late. Give it a faster machine, database or network."
_REMEDIES: dict[Outcome, str] = {
    "no answer": "No answer in time. Look for a rate limit in the log, and check the network.",
    "late": _TOO_SLOW,
    "private": (
        "Discord showed it to you alone. Allow Use External Apps, or add the bot to the server. "
        "Slowmode and AutoMod can do this too."
    ),
    "missing": "Allow those listed as missing, in this channel's settings.",
    "not saved": "The database cannot save. Run: bridge-bot status",
    "unchanged": "Use /bridge settings pictures:False, and report this with the kind of device.",
}
_TOKEN_LOST = "Discord did not know its own token. Try again, and report this if it lasts."
_CLOSED_THREAD = "Unlock and reopen the thread."
_BY_CODE = {
    10003: "The channel is gone.",
    10008: "Something deleted the message. Look for a bot that cleans up here.",
    10015: _TOKEN_LOST,
    10062: _TOO_SLOW,
    40060: "Something else answered first. Stop any second copy of this bot.",
    50001: "Give the bot View Channel here. To let it into a private thread, mention it there.",
    50013: "Give the bot the missing permissions, in this channel's settings.",
    50027: _TOKEN_LOST,
    50083: _CLOSED_THREAD,
    160005: _CLOSED_THREAD,
    200000: "AutoMod refused it. Add the bot to the server, or exempt this channel.",
}


class Result(NamedTuple):
    step: Step
    outcome: Outcome
    seconds: float | None = None
    # Of Discord's refusal.
    status: int = 0
    code: int = 0

    @property
    def failed(self) -> bool:
        return not self.settled and self.outcome not in _OMISSIONS

    @property
    def settled(self) -> bool:
        return self.outcome in ("ok", "no bot")


class Conditions(NamedTuple):
    channel: str
    bot_is_member: bool
    bot_can_post: bool
    missing: list[str]
    missing_for_cups: list[str]
    gateway_seconds: float
    versions: list[str]


def report(results: Sequence[Result], conditions: Conditions) -> str:
    lag = conditions.gateway_seconds
    missing = [
        *_listed("Missing permissions:", conditions.missing),
        *_listed("Missing for cups:", conditions.missing_for_cups),
    ]
    facts = [
        *(missing or ["Missing permissions: none"]),
        f"Channel: {conditions.channel}",
        f"Bot is a member: {'yes' if conditions.bot_is_member else 'no'}",
        f"Gateway: {_milliseconds(lag) if math.isfinite(lag) else 'not timed yet'}",
    ]
    lines = (*(line for result in results for line in _lines(result)), "", *facts)
    return "\n".join(
        fill(line, _PHONE_COLUMNS, subsequent_indent="  ")
        for line in (*lines, *conditions.versions)
    )


def remedies(results: Sequence[Result], conditions: Conditions) -> list[str]:
    """For outside the block, where Discord wraps them. Steps with the same one share it."""
    steps: dict[str, list[str]] = {}
    for result in results:
        if advice := _advice(result):
            steps.setdefault(advice, []).append(_STEPS[result.step])
    if wanted := " and ".join(conditions.missing_for_cups):
        steps[f"Allow {wanted} here, or their heats must take turns."] = ["Cups"]
    return [f"{', '.join(names)}: {advice}" for advice, names in steps.items()]


def _listed(heading: str, names: Sequence[str]) -> list[str]:
    return [heading, *(f"  {name}" for name in names)] if names else []


def _lines(result: Result) -> Iterator[str]:
    mark = "FAIL" if result.failed else "ok" if result.outcome == "ok" else "skip"
    took = "" if result.seconds is None else f" {_milliseconds(result.seconds)}"
    yield f"{mark:4} {_STEPS[result.step]}{took}"
    if result.outcome == "refused":
        yield f"  HTTP {result.status}, code {result.code}"
    elif result.outcome != "ok":
        yield f"  {'not needed here' if result.settled else result.outcome}"


def _advice(result: Result) -> str | None:
    if result.outcome != "refused":
        return (_OMISSIONS | _REMEDIES).get(result.outcome)
    if result.code in _BY_CODE:
        return _BY_CODE[result.code]
    if result.status == 429:
        return "Discord is limiting the bot, or its host's address. Try again later."
    if result.status >= 500:
        return "Discord has trouble. Try again later."
    if result.status in (400, 413) and result.step in ("post", *get_args(Edit)):
        return "Discord rejected the picture. Use /bridge settings pictures:False, and report this."
    return "Try again, and report this if it lasts."


def _milliseconds(seconds: float) -> str:
    return f"{seconds * 1000:.0f} ms"
