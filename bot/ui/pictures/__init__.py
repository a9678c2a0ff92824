"""The table as a picture: one lake, drawn in code, with no words and no image files.

`line`, `diamond` and `hand` each lay out a picture. A new board starts from `scenery.backdrop`,
puts `cards`, `signs` and `props` on it, and ends with `jpeg.encode`.

What is painted once is kept by `lru_cache`, with a small limit where the images are large.
"""

from bot.ui.pictures import cards, gifts, hand, hero, jpeg, pen, props, scenery, signs

__all__ = ["cards", "gifts", "hand", "hero", "jpeg", "pen", "props", "scenery", "signs"]
