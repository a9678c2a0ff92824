"""One memory budget for everything that is drawn once and used again."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import wraps
from typing import ParamSpec, TypeVar, cast

from PIL.Image import Image

from bot.ui.pictures.pen import Sprite

BUDGET_BYTES = 13_000_000
BYTES_PER_PIXEL = 4

Arguments = ParamSpec("Arguments")
Art = TypeVar("Art", bound=Sprite | Image)

_kept: OrderedDict[Hashable, Sprite | Image] = OrderedDict()


def cached(paint: Callable[Arguments, Art]) -> Callable[Arguments, Art]:
    """Keep what `paint` returns, until it is the least recently used and the budget is spent."""

    @wraps(paint)
    def fetch(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Art:
        key = paint, args, *kwargs.items()
        if key in _kept:
            _kept.move_to_end(key)
            return cast(Art, _kept[key])
        _kept[key] = art = paint(*args, **kwargs)
        excess = bytes_kept() - BUDGET_BYTES
        while excess > 0:
            excess -= _bytes_of(_kept.popitem(last=False)[1])
        return art

    return fetch


def bytes_kept() -> int:
    return sum(map(_bytes_of, _kept.values()))


def _bytes_of(art: Sprite | Image) -> int:
    width, height = art.image.size if isinstance(art, Sprite) else art.size
    return width * height * BYTES_PER_PIXEL
