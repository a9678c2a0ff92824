"""The table as a picture: one lake, drawn in code, with no words and no image files.

`line`, `diamond`, `podium` and `champion` each lay out a picture. A new board starts from
`scenery.backdrop`, puts `cards`, `marks` and `props` on it, and ends with `jpeg.encode`.

What is painted once is kept by `lru_cache`, with a small limit where the images are large.
"""
