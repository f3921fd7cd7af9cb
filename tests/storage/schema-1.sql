CREATE TABLE games (
    id TEXT PRIMARY KEY, game TEXT NOT NULL, variant TEXT NOT NULL, began INTEGER NOT NULL,
    last_played INTEGER NOT NULL, status TEXT NOT NULL, assisted INTEGER NOT NULL,
    split_group INTEGER NOT NULL, put_away INTEGER NOT NULL, record TEXT NOT NULL
);
CREATE INDEX in_order ON games (game, variant, began, id, status, assisted, split_group);
CREATE INDEX unfinished ON games (game, put_away, last_played) WHERE status = 'playing';
CREATE TABLE preferences (
    scope TEXT NOT NULL, name TEXT NOT NULL, value TEXT NOT NULL, PRIMARY KEY (scope, name)
);
PRAGMA user_version = 1;

INSERT INTO games VALUES
    ('a', 'pyramid', '', 1, 1, 'won', 1, 2, 0, ''),
    ('b', 'pyramid', 'goal=pyramid', 2, 2, 'lost', 0, 0, 0, ''),
    ('c', 'pyramid', '', 3, 3, 'playing', 0, 0, 0, 'format: 1
game: pyramid
deal: 1
redeals: 2
goal: all

remove 3C TS
');
INSERT INTO preferences VALUES
    ('', 'card_back', '"stars"'),
    ('pyramid', 'auto_faces', 'true'),
    ('pyramid', 'option:redeals', '"3"');
