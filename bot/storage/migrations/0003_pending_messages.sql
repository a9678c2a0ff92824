-- JSON: the posts whose answer is awaited, the old copies of the table, and the tokens that lead to
-- them. It names no user, and is dropped with the game's token.
ALTER TABLE games ADD COLUMN pending_messages TEXT;
