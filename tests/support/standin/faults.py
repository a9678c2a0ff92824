"""Discord's refusals, and the ones that a test asks for."""

import math
from dataclasses import dataclass

REASONS = {
    10003: "Unknown Channel",
    10008: "Unknown Message",
    10015: "Unknown Webhook",
    10062: "Unknown interaction",
    40060: "Interaction has already been acknowledged.",
    40094: "This interaction has hit the maximum number of follow up messages",
    50001: "Missing Access",
    50013: "Missing Permissions",
    50024: "Cannot execute action on this channel type",
    50027: "Invalid Webhook Token",
    50035: "Invalid Form Body",
    50083: "Thread is archived",
    50240: "You cannot remove this app's Entry Point command in a bulk update operation",
    160005: "Thread is locked",
    160006: "Maximum number of active threads reached",
    200000: "Message was blocked by automatic moderation",
}


class Refusal(Exception):
    def __init__(self, status, code=0, headers=None, **body):
        super().__init__(status, code)
        self.status, self.headers = status, headers or {}
        self.body = {"code": code, "message": REASONS.get(code, "refused"), **body}


def rate_limited(retry_after, *, is_global=False, headers=None):
    headers = {
        **(headers or {}),
        **({"X-RateLimit-Global": "true"} if is_global else {}),
        "Retry-After": str(math.ceil(retry_after)),
        "X-RateLimit-Scope": "global" if is_global else "user",
    }
    body = {"message": "You are being rate limited.", "retry_after": retry_after}
    return Refusal(429, 0, headers, **body, **{"global": is_global})


@dataclass
class Fault:
    route: str  # Such as "POST /interactions/*".
    status: int | None = None
    code: int = 0
    # Seconds added to the reply's way back, and to the request's way there.
    delay: float = 0
    held: float = 0
    times: int = 1
    # Whether the request takes effect although its reply is an error.
    applied: bool = False
    # A first response that is refused uses up its interaction all the same.
    counts_as_answer: bool = False
    # The request takes effect, and its connection breaks before the reply.
    answer_lost: bool = False
    # For a 429. A global one strikes only the bot's token, and shuts it out for that long.
    retry_after: float = 0.3
    is_global: bool = False
