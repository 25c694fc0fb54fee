-- What lists show and searches read. The text of each game is kept apart, so that a search scans few pages.
CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT, -- never reused, since pages and other tables hold on to ids
    white TEXT NOT NULL,
    black TEXT NOT NULL,
    event TEXT NOT NULL,
    day INTEGER NOT NULL,                 -- YYYYMMDD, with zeros for what is unknown
    result TEXT NOT NULL,                 -- as in PGN
    eco TEXT NOT NULL,
    opening TEXT NOT NULL,
    plies INTEGER NOT NULL,
    player_words TEXT NOT NULL,           -- in lower-case ASCII
    opening_words TEXT NOT NULL,
    fingerprint INTEGER NOT NULL,         -- the same for duplicates
    source TEXT NOT NULL,                 -- page, terminal, lichess or import
    lichess_id TEXT,
    resume TEXT,                          -- the front end's state, while the game is in progress
    saved_at REAL NOT NULL,               -- in Unix seconds
    deleted_at REAL
) STRICT;

CREATE TABLE game_texts (
    game_id INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    pgn TEXT NOT NULL
) STRICT;

-- It holds all that a search tests, in the order of the list, so that only the rows shown are fetched.
CREATE INDEX games_by_day ON games (day, id, result, player_words, opening_words) WHERE deleted_at IS NULL;
CREATE INDEX games_by_fingerprint ON games (fingerprint);
CREATE UNIQUE INDEX games_by_lichess_id ON games (lichess_id) WHERE lichess_id IS NOT NULL;
CREATE INDEX games_in_progress ON games (saved_at) WHERE resume IS NOT NULL;
CREATE INDEX games_deleted ON games (deleted_at) WHERE deleted_at IS NOT NULL;

-- "Kali" in ASCII.
PRAGMA application_id = 0x4B616C69;
