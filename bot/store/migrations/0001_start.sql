-- Runs on SQLite and on PostgreSQL. Times are Unix seconds, and flags are 0 or 1.

CREATE TABLE servers (
    guild_id   BIGINT PRIMARY KEY,
    unit       TEXT,
    pictures   INTEGER,
    variant    TEXT,
    idle       INTEGER,
    removed_at DOUBLE PRECISION
);

CREATE TABLE preferences (
    user_id   BIGINT PRIMARY KEY,
    dry       INTEGER,
    sip_limit INTEGER,
    pings     INTEGER
);

-- A game's id is that of the interaction that opened it. `state` is JSON with no Discord id in it.
CREATE TABLE games (
    id          BIGINT PRIMARY KEY,
    guild_id    BIGINT NOT NULL,
    channel_id  BIGINT NOT NULL,
    message_id  BIGINT,
    reminder_id BIGINT,
    host_id     BIGINT,
    live        INTEGER NOT NULL,
    version     INTEGER NOT NULL,
    state       TEXT NOT NULL
);
CREATE UNIQUE INDEX one_game_per_channel ON games (channel_id) WHERE live = 1;
CREATE INDEX games_by_server ON games (guild_id);

-- Games that are over, until their table says so. A start redraws them.
CREATE TABLE unseen_endings (
    game_id BIGINT PRIMARY KEY REFERENCES games (id) ON DELETE CASCADE
);

-- `seat` is NULL in a lobby or a queue. `user_id` is NULL for the bot and for the forgotten.
CREATE TABLE players (
    game_id BIGINT NOT NULL REFERENCES games (id) ON DELETE CASCADE,
    place   INTEGER NOT NULL,
    user_id BIGINT,
    name    TEXT NOT NULL,
    seat    INTEGER,
    status  TEXT NOT NULL,
    misses  INTEGER NOT NULL,
    PRIMARY KEY (game_id, place)
);
CREATE INDEX players_by_user ON players (user_id);

-- One row for each version of a game. `played` is a JSON list of the moves made, with their events.
CREATE TABLE moves (
    game_id        BIGINT NOT NULL REFERENCES games (id) ON DELETE CASCADE,
    number         INTEGER NOT NULL,
    interaction_id BIGINT UNIQUE,
    played         TEXT NOT NULL,
    PRIMARY KEY (game_id, number)
);

-- `league` is 'group', 'solo' or 'bot'. A stopped or abandoned game is not `decided`.
-- `luck` is the sum of each flip's chance of a hit, less `hits`.
CREATE TABLE results (
    game_id       BIGINT NOT NULL REFERENCES games (id) ON DELETE CASCADE,
    seat          INTEGER NOT NULL,
    guild_id      BIGINT NOT NULL,
    user_id       BIGINT,
    name          TEXT NOT NULL,
    ended_at      DOUBLE PRECISION NOT NULL,
    variant       TEXT NOT NULL,
    league        TEXT NOT NULL,
    duel          INTEGER NOT NULL,
    decided       INTEGER NOT NULL,
    won           INTEGER NOT NULL,
    crossings     INTEGER NOT NULL,
    sips          INTEGER NOT NULL,
    handed_out    INTEGER NOT NULL,
    flips         INTEGER NOT NULL,
    hits          INTEGER NOT NULL,
    luck          DOUBLE PRECISION NOT NULL,
    best_run      INTEGER NOT NULL,
    gambles       INTEGER NOT NULL,
    gambles_won   INTEGER NOT NULL,
    PRIMARY KEY (game_id, seat)
);
-- Holds every column that a leaderboard reads, already grouped by player.
CREATE INDEX results_by_player ON results (
    guild_id, user_id, ended_at, league, variant,
    luck, flips, won, crossings, sips, gambles_won
);
