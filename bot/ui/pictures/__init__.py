"""The table as a picture: one lake, drawn in code, with no words and no image files.

`line`, `diamond` and `podium` each lay out a picture. A new board starts from `scenery.backdrop`,
puts `cards`, `marks` and `props` on it, and ends with `jpeg.encode`. Colours are in `palette`.
"""
