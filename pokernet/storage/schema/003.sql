-- The steps in ../migrations run after this file.

-- After a restore, games are numbered from beyond this.
ALTER TABLE facts ADD COLUMN last_game INTEGER NOT NULL DEFAULT 0;
-- What made the stored keys of names. They are made again when it changes.
ALTER TABLE facts ADD COLUMN name_rules TEXT NOT NULL DEFAULT '';

-- The upgrade moves each hand to the new table. Only one that is damaged stays behind.
DROP TRIGGER hand_pruned;
ALTER TABLE hands RENAME TO unconverted_hands;
CREATE TABLE hands (
    id INTEGER PRIMARY KEY,
    game INTEGER NOT NULL,
    number INTEGER NOT NULL,
    table_number INTEGER NOT NULL,
    began REAL NOT NULL,
    -- The dealer's secret and the players' values, as ../shuffles.py packs them.
    shuffle BLOB,
    -- The entries of those who were dealt in, from the button's left, as in ",4,0,2,".
    entries TEXT NOT NULL,
    -- A HandHistory with every hole card, as ../encoding.py packs it.
    history BLOB NOT NULL,
    UNIQUE (game, number)
);

CREATE TRIGGER hand_pruned AFTER DELETE ON hands BEGIN
    DELETE FROM dealt WHERE game = old.game AND hand = old.id
        AND entry IN (SELECT value FROM json_each('[' || trim(old.entries, ',') || ']'));
    DELETE FROM shared_hands WHERE hand = old.id;
END;

-- A bounty for seven-deuce can be paid after a hand is first stored.
CREATE TRIGGER net_changed AFTER UPDATE OF net ON dealt BEGIN
    UPDATE totals SET
        net = net + new.net - old.net,
        net_blinds = net_blinds + 1.0 * (new.net - old.net) / new.big_blind
    WHERE game = new.game AND entry = new.entry;
END;

-- A cash table that outlasts its game, by the id that it has every night.
CREATE TABLE regular_games (id INTEGER PRIMARY KEY, record TEXT NOT NULL);

-- Whose each stay of such a game is. The book is the number of the game's first night.
CREATE TABLE regular_stays (
    book INTEGER NOT NULL,
    game INTEGER NOT NULL,
    entry INTEGER NOT NULL,
    person INTEGER NOT NULL,
    name TEXT NOT NULL,
    player_id TEXT NOT NULL,
    PRIMARY KEY (game, entry)
) WITHOUT ROWID;
CREATE INDEX regular_stays_by_book ON regular_stays (book);

-- The merges and payments of one cash game or of a regular one, and their undoings.
CREATE TABLE notes (
    book INTEGER NOT NULL,
    number INTEGER NOT NULL,
    record TEXT NOT NULL,
    PRIMARY KEY (book, number)
) WITHOUT ROWID;

-- Every link that a cash game's table has had opens its ledger, where only the last one did.
CREATE TABLE ledger_links (link_key TEXT PRIMARY KEY, game INTEGER NOT NULL) WITHOUT ROWID;
INSERT OR IGNORE INTO ledger_links SELECT link_key, key FROM games WHERE link_key IS NOT NULL;
DROP INDEX games_by_link_key;
UPDATE games SET link_key = NULL WHERE link_key IS NOT NULL;

-- When a link from an admin last set the password. The account is shown no cards from before.
ALTER TABLE accounts ADD COLUMN cards_from REAL NOT NULL DEFAULT 0;
-- The MD5 of the avatar that it chose.
ALTER TABLE accounts ADD COLUMN avatar BLOB;
-- The account of the admin who made a link, unless the console did.
ALTER TABLE account_keys ADD COLUMN maker INTEGER;

CREATE TABLE leagues (id INTEGER PRIMARY KEY, record TEXT NOT NULL);

-- Only these games count in a league. Their points are worked out from their places when read.
CREATE TABLE league_nights (game INTEGER PRIMARY KEY, league INTEGER NOT NULL);
CREATE INDEX league_nights_by_league ON league_nights (league);

-- Points in hundredths that an admin gave to an account, which then had this name.
CREATE TABLE league_adjustments (
    league INTEGER NOT NULL,
    member INTEGER NOT NULL,
    name TEXT NOT NULL,
    points INTEGER NOT NULL,
    reason TEXT NOT NULL,
    admin_name TEXT NOT NULL,
    made REAL NOT NULL
);

-- On an admin's word, the account that carries on the row of one that was removed.
CREATE TABLE league_heirs (
    league INTEGER NOT NULL,
    removed INTEGER NOT NULL,
    heir INTEGER NOT NULL,
    PRIMARY KEY (league, removed)
) WITHOUT ROWID;

-- Posts for the club's chat. One that is done has no record.
CREATE TABLE posts (id INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, record TEXT);
CREATE INDEX posts_waiting ON posts (id) WHERE record IS NOT NULL;
