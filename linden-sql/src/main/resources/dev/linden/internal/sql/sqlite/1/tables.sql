-- Times are microseconds since the epoch, and 0 is none. Ids are 16 bytes.
-- No name has an underscore after its prefix, so the names of two spaces cannot collide.

CREATE TABLE ${space}_version (number INTEGER NOT NULL);
INSERT INTO ${space}_version VALUES (1);

-- One row: the slots that are held, and the dials. Rows of older slots are not read, and are deleted
-- bit by bit.
CREATE TABLE ${space}_ring (
  oldest INTEGER NOT NULL,
  newest INTEGER NOT NULL,
  slots  INTEGER NOT NULL,
  length INTEGER NOT NULL
);
INSERT INTO ${space}_ring VALUES (0, 0, 8, 86400000000);

CREATE TABLE ${space}_slots (
  number     INTEGER PRIMARY KEY,
  opened_at  INTEGER NOT NULL,
  drained_at INTEGER NOT NULL      -- since when it is known to hold nothing unfinished
);
INSERT INTO ${space}_slots VALUES (0, strftime('%s') * 1000000, 0);

CREATE TABLE ${space}_tuple (
  serial     INTEGER PRIMARY KEY,  -- in order of commit, and so of slot
  slot       INTEGER NOT NULL,
  id         BLOB NOT NULL,
  precedence INTEGER NOT NULL,     -- minus the priority, so that the order of taking ascends
  s0         INTEGER NOT NULL,     -- s0 to s3: the signature
  s1         INTEGER NOT NULL,
  s2         INTEGER NOT NULL,
  s3         INTEGER NOT NULL,
  put_at     INTEGER NOT NULL,
  put_by     TEXT NOT NULL,
  due        INTEGER NOT NULL,
  expires    INTEGER NOT NULL,
  cause      BLOB,
  policy     TEXT,
  tags       TEXT NOT NULL,
  data       TEXT                  -- last, so that a read without it leaves its pages alone
);
CREATE UNIQUE INDEX ${space}_tuplekey ON ${space}_tuple (id, slot);
CREATE INDEX ${space}_tupleorder ON ${space}_tuple (precedence, id);

CREATE TABLE ${space}_step (
  slot     INTEGER NOT NULL,
  tuple    BLOB NOT NULL,
  number   INTEGER NOT NULL,
  -- 1 taken, 2 extended, 3 failed, 4 released, 5 lapsed, 6 dead, 7 redriven, 8 renewed;
  -- endings: 16 done, 17 consumed, 18 expired, 19 cancelled, 20 moved
  event    INTEGER NOT NULL,
  made_at  INTEGER NOT NULL,
  made_by  TEXT,
  attempt  INTEGER NOT NULL,
  due      INTEGER NOT NULL,
  expires  INTEGER NOT NULL,
  token    INTEGER NOT NULL,
  cutoff   INTEGER NOT NULL,
  error    TEXT,
  produced BLOB,                   -- ids, end to end
  PRIMARY KEY (slot, tuple, number)
) WITHOUT ROWID;

-- The tuples without an ending, in the order of taking. Kept by the triggers below.
CREATE TABLE ${space}_unfinished (
  precedence INTEGER NOT NULL,
  id         BLOB NOT NULL,
  slot       INTEGER NOT NULL,
  serial     INTEGER NOT NULL,
  s0         INTEGER NOT NULL,
  s1         INTEGER NOT NULL,
  s2         INTEGER NOT NULL,
  s3         INTEGER NOT NULL,
  PRIMARY KEY (precedence, id)
) WITHOUT ROWID;

-- The last step of each unfinished tuple, unless that is a put without a delay or a time to live.
-- Kept by the triggers below.
CREATE TABLE ${space}_latest (
  id      BLOB PRIMARY KEY,
  slot    INTEGER NOT NULL,
  number  INTEGER NOT NULL,
  event   INTEGER NOT NULL,
  due     INTEGER NOT NULL,
  expires INTEGER NOT NULL
) WITHOUT ROWID;

CREATE TRIGGER ${space}_onput AFTER INSERT ON ${space}_tuple
BEGIN
  INSERT INTO ${space}_unfinished
  VALUES (new.precedence, new.id, new.slot, new.serial, new.s0, new.s1, new.s2, new.s3)
  ON CONFLICT (precedence, id) DO UPDATE SET slot = new.slot, serial = new.serial;
END;

CREATE TRIGGER ${space}_ontimedput AFTER INSERT ON ${space}_tuple
WHEN new.due <> 0 OR new.expires <> 0
BEGIN
  INSERT INTO ${space}_latest VALUES (new.id, new.slot, 0, 0, new.due, new.expires)
  ON CONFLICT (id) DO UPDATE
  SET slot = new.slot, number = 0, event = 0, due = new.due, expires = new.expires;
END;

CREATE TRIGGER ${space}_onstep AFTER INSERT ON ${space}_step
WHEN new.event < 16
BEGIN
  INSERT INTO ${space}_latest
  VALUES (new.tuple, new.slot, new.number, new.event, new.due, new.expires)
  ON CONFLICT (id) DO UPDATE
  SET slot = new.slot, number = new.number, event = new.event, due = new.due, expires = new.expires
  WHERE (new.slot, new.number) > (slot, number);
END;

-- The slot is compared because a moved tuple lives on in a newer one.
CREATE TRIGGER ${space}_onending AFTER INSERT ON ${space}_step
WHEN new.event >= 16
BEGIN
  DELETE FROM ${space}_latest WHERE id = new.tuple AND slot = new.slot;
  DELETE FROM ${space}_unfinished
  WHERE id = new.tuple AND slot = new.slot AND precedence = coalesce(
    -- Most tuples have no priority, and trying that first is cheaper than looking it up.
    (SELECT 0 FROM ${space}_unfinished WHERE precedence = 0 AND id = new.tuple),
    (SELECT precedence FROM ${space}_tuple WHERE id = new.tuple AND slot = new.slot));
END;

-- How many tuples each kind of ending has ended.
CREATE TABLE ${space}_endings (
  slot  INTEGER NOT NULL,
  event INTEGER NOT NULL,
  total INTEGER NOT NULL,
  PRIMARY KEY (slot, event)
) WITHOUT ROWID;

-- What each commit did. The first row only marks where the feed starts.
CREATE TABLE ${space}_feed (
  number  INTEGER PRIMARY KEY,     -- in order of commit, without holes
  slot    INTEGER NOT NULL,
  writer  INTEGER NOT NULL,        -- random for each node
  changes BLOB NOT NULL
);
INSERT INTO ${space}_feed VALUES (0, 0, random(), x'');

CREATE TABLE ${space}_logs (
  name    TEXT NOT NULL,
  number  INTEGER NOT NULL,
  expires INTEGER NOT NULL,            -- from then on, the entries before this one are deleted
  closes  INTEGER NOT NULL,            -- whether this one is deleted with them
  pruned  INTEGER NOT NULL DEFAULT 0,  -- whether that has been done
  body    BLOB NOT NULL
);
CREATE INDEX ${space}_logexpiry ON ${space}_logs (expires)
WHERE expires <> 0 AND NOT pruned AND (closes OR number > 0);
CREATE UNIQUE INDEX ${space}_logkey ON ${space}_logs (name, number);

CREATE TABLE ${space}_blobs (hash BLOB NOT NULL PRIMARY KEY, content BLOB NOT NULL);
