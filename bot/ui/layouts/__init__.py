"""How each kind of game is laid out. A cog names its layout, or brings its own."""
