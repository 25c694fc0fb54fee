CREATE TABLE reviews (
    game_id INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    line TEXT NOT NULL,        -- what was reviewed: the start in FEN and each move in SAN, a line each
    outdated INTEGER NOT NULL, -- 1 while the game's moves differ from that
    review TEXT NOT NULL       -- JSON, whose shape only a migration may change
) STRICT;

-- A drill for each mistake and blunder of either side, with the player's progress on it.
CREATE TABLE cards (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    ply INTEGER NOT NULL,               -- how many moves come before the mistake
    by_white INTEGER NOT NULL,
    kind TEXT NOT NULL,                 -- such as "missed fork"
    mistake TEXT NOT NULL,              -- JSON: that move's part of the review
    streak INTEGER NOT NULL DEFAULT 0,  -- times solved since it was last missed
    due_at INTEGER,                     -- in Unix seconds; NULL until it has been tried
    UNIQUE (game_id, ply)
) STRICT;
