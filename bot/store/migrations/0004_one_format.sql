-- `one_format.py` fills these in, and rewrites every game's JSON.

-- `kind` is 'table', or that of a feature, whose own fields are in `state` too. A table may have a
-- parent, whose channel's night it is part of.
ALTER TABLE games RENAME COLUMN cup TO kind;
ALTER TABLE games RENAME COLUMN cup_id TO parent_id;
ALTER TABLE games RENAME COLUMN cup_channel_id TO parent_channel_id;

-- JSON: all that delivery keeps. It names no user, and loses its tokens when a game is put away.
-- `token`, `token_at`, `token_original` and `reminder_id` stay empty from here on, since SQLite
-- cannot drop a column before 3.35.
ALTER TABLE games RENAME COLUMN pending_messages TO messages;

-- `live` is 2 while an unfinished game waits for its cog to be loaded again, and holds no channel.
CREATE INDEX games_on_hold ON games (id) WHERE live = 2;

-- The rest of the usual game, beside `variant`. `house_rules` is JSON.
ALTER TABLE places ADD COLUMN house_rules TEXT;
ALTER TABLE places ADD COLUMN guesses INTEGER;

-- A place's own set. Each rank is a row, so that edits of different ranks cannot undo each other.
CREATE TABLE card_rules (
    place_id  BIGINT NOT NULL REFERENCES places (id) ON DELETE CASCADE,
    card_rank INTEGER NOT NULL,
    effect    TEXT NOT NULL,
    line      TEXT NOT NULL,
    PRIMARY KEY (place_id, card_rank)
);
