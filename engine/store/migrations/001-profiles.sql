CREATE TABLE profiles (
  -- Never reused, so that a new profile inherits nothing from a removed one of the same name.
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  name TEXT NOT NULL UNIQUE COLLATE NOCASE,
  created INTEGER NOT NULL DEFAULT (strftime('%s', 'now')),
  is_default INTEGER NOT NULL DEFAULT 0,
  headed INTEGER NOT NULL,
  port INTEGER UNIQUE,
  idle_seconds INTEGER NOT NULL,
  browser_path TEXT,
  -- Pinned at the first launch, since together they decide whether the cookies can be read.
  browser_kind TEXT,
  browser_identity TEXT,
  cookie_store TEXT,
  -- Set from a launch until its clean end. A launch that finds it set counts a crash.
  unclean INTEGER NOT NULL DEFAULT 0,
  crashes INTEGER NOT NULL DEFAULT 0
);

CREATE UNIQUE INDEX one_default_profile ON profiles (is_default) WHERE is_default;
