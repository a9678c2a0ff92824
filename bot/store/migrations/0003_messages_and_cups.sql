-- JSON: the posts whose answer is awaited, the old copies of the table, and the tokens that lead to
-- them. It names no user, and is dropped with the game's token.
ALTER TABLE games ADD COLUMN pending_messages TEXT;

-- How many guests each person may bring.
ALTER TABLE places ADD COLUMN guests INTEGER;

-- A random mark that one erased player's seats in one channel share, so that their wins add up.
ALTER TABLE players ADD COLUMN alias TEXT;

-- A cup is a row of `games`, with its entrants in `players` and its bracket as JSON in `cup`.
-- A heat is an ordinary game that names its cup, and the cup's channel, whose night it is part of.
ALTER TABLE games ADD COLUMN cup TEXT;
ALTER TABLE games ADD COLUMN cup_id BIGINT;
ALTER TABLE games ADD COLUMN cup_channel_id BIGINT;
CREATE INDEX heats_by_cup ON games (cup_id) WHERE cup_id IS NOT NULL;
DROP INDEX games_by_night;
CREATE INDEX games_by_night ON games ((COALESCE(cup_channel_id, channel_id)), ended_at)
WHERE ended_at IS NOT NULL;

-- A channel has one game or cup, and beside a cup one of its heats.
DROP INDEX one_game_per_channel;
CREATE UNIQUE INDEX one_game_per_channel ON games (
    channel_id, (CASE WHEN cup_channel_id = channel_id THEN 1 ELSE 0 END)
) WHERE live = 1;

-- A cup is counted on one game that its champion won in it.
ALTER TABLE results ADD COLUMN cups_won INTEGER NOT NULL DEFAULT 0;
CREATE INDEX cups_by_player ON results (place_id, user_id, ended_at, league, variant, cups_won)
WHERE cups_won > 0;
