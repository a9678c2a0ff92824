-- JSON: the posts whose answer is awaited, the old copies of the table, and the tokens that lead to
-- them. It names no user, and is dropped with the game's token.
ALTER TABLE games ADD COLUMN pending_messages TEXT;

-- How many guests each person may bring.
ALTER TABLE places ADD COLUMN guests INTEGER;

-- A random mark that one erased player's seats in one channel share, so that their wins add up.
ALTER TABLE players ADD COLUMN alias TEXT;
