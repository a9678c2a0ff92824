-- A place is a server or one private chat. It is erased at `erase_at`, unless it is used first.
ALTER TABLE servers RENAME TO places;
ALTER TABLE places RENAME COLUMN guild_id TO id;
ALTER TABLE places RENAME COLUMN removed_at TO erase_at;
UPDATE places SET erase_at = erase_at + 30 * 86400;
ALTER TABLE places ADD COLUMN greeted INTEGER;
ALTER TABLE places ADD COLUMN language TEXT;

-- `offered_at` is when they were last offered points.
ALTER TABLE preferences ADD COLUMN offered_at DOUBLE PRECISION;
ALTER TABLE preferences ADD COLUMN language TEXT;

ALTER TABLE results RENAME COLUMN guild_id TO place_id;
-- A game that ended before anything happened is no game.
UPDATE results SET league = 'void' WHERE flips = 0 AND game_id IN (
    SELECT game_id FROM results GROUP BY game_id HAVING SUM(flips) + SUM(sips) = 0
);

-- `token` is that of an interaction through which the table can be redrawn, until the game is over.
-- With `token_original` the table is that interaction's original message, and otherwise a follow-up.
ALTER TABLE games RENAME COLUMN guild_id TO place_id;
ALTER TABLE games ADD COLUMN private INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN token TEXT;
ALTER TABLE games ADD COLUMN token_at DOUBLE PRECISION;
ALTER TABLE games ADD COLUMN token_original INTEGER;
ALTER TABLE games ADD COLUMN ended_at DOUBLE PRECISION;
UPDATE games SET ended_at = (
    SELECT MAX(ended_at) FROM results WHERE game_id = games.id AND league <> 'void'
);
CREATE INDEX games_by_channel ON games (channel_id, id);
CREATE INDEX games_by_night ON games (channel_id, ended_at) WHERE ended_at IS NOT NULL;

-- `controller` is 'person', 'guest', 'bot' or 'erased'. A guest's `user_id` is their sponsor's.
ALTER TABLE players RENAME COLUMN place TO ordinal;
ALTER TABLE players ADD COLUMN seat_id INTEGER NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN controller TEXT NOT NULL DEFAULT 'person';
ALTER TABLE players ADD COLUMN dry INTEGER NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN guess_points INTEGER NOT NULL DEFAULT 0;
UPDATE players SET
    seat_id = ordinal,
    controller = CASE
        WHEN status = 'bot' THEN 'bot' WHEN user_id IS NULL THEN 'erased' ELSE 'person'
    END,
    status = CASE WHEN status = 'bot' THEN 'here' ELSE status END;

-- Each seat's total as it was worded when dealt, in running games too. Only a person has a `user_id`.
CREATE TABLE penalties (
    game_id  BIGINT NOT NULL REFERENCES games (id) ON DELETE CASCADE,
    seat     INTEGER NOT NULL,
    unit     TEXT NOT NULL,
    amount   INTEGER NOT NULL,
    place_id BIGINT NOT NULL,
    user_id  BIGINT,
    dealt_at DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (game_id, seat, unit)
);

-- Schema 1 kept no wording, so its results keep the one that they have on the day of the upgrade.
INSERT INTO penalties (game_id, seat, unit, amount, place_id, user_id, dealt_at)
SELECT
    game_id, seat, unit,
    CASE WHEN room IS NULL OR room > sips THEN sips ELSE room END,
    place_id, user_id, ended_at
FROM (
    SELECT
        r.game_id, r.seat, r.sips, r.place_id, r.user_id, r.ended_at,
        COALESCE(places.unit, 'sips') AS unit,
        CASE
            WHEN places.unit = 'points' OR preferences.dry = 1 THEN 0
            WHEN r.league = 'bot' AND r.user_id IS NULL AND r.name <> '' THEN 0
            WHEN preferences.sip_limit > 0 THEN preferences.sip_limit - (
                SELECT COALESCE(SUM(earlier.sips), 0) FROM results AS earlier
                WHERE earlier.place_id = r.place_id AND earlier.user_id = r.user_id
                AND earlier.ended_at BETWEEN r.ended_at - 43200 AND r.ended_at
                AND earlier.game_id <> r.game_id
            )
        END AS room
    FROM results AS r
    LEFT JOIN places ON places.id = r.place_id
    LEFT JOIN preferences ON preferences.user_id = r.user_id
) AS worded
WHERE sips > 0 AND COALESCE(room, 1) > 0;

INSERT INTO penalties (game_id, seat, unit, amount, place_id, user_id, dealt_at)
SELECT r.game_id, r.seat, 'points', r.sips - COALESCE(p.amount, 0), r.place_id, r.user_id, r.ended_at
FROM results AS r LEFT JOIN penalties AS p ON p.game_id = r.game_id AND p.seat = r.seat
WHERE r.sips > COALESCE(p.amount, 0);

CREATE INDEX penalties_by_player ON penalties (place_id, user_id, dealt_at);
