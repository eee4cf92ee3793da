-- Times are seconds since 1970. Lists of hosts and of cookie names hold one a line.

-- Where the key of all snapshots is kept; never the key itself. The last row is the current key.
CREATE TABLE snapshot_key (
  id TEXT NOT NULL,
  place TEXT NOT NULL CHECK (place IN ('keyring', 'file'))
);

CREATE TABLE snapshots (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  profile_id INTEGER NOT NULL REFERENCES profiles ON DELETE CASCADE,
  domain TEXT NOT NULL,
  origins TEXT NOT NULL,
  login_cookies TEXT NOT NULL,
  source TEXT NOT NULL,
  saved INTEGER NOT NULL DEFAULT (strftime('%s', 'now')),
  expires INTEGER,
  cookies INTEGER NOT NULL,
  state TEXT NOT NULL CHECK (state IN ('waiting', 'applied', 'signed_out')),
  -- The profile's count of crashes when the state was last confirmed.
  crashes INTEGER NOT NULL,
  envelope BLOB NOT NULL,
  UNIQUE (profile_id, domain)
);

-- Read and write are separate rows, so that each has its own expiry.
CREATE TABLE grants (
  profile_id INTEGER NOT NULL REFERENCES profiles ON DELETE CASCADE,
  domain TEXT NOT NULL,
  access TEXT NOT NULL CHECK (access IN ('read', 'write')),
  origins TEXT NOT NULL,
  plugin_checksum TEXT,
  granted INTEGER NOT NULL DEFAULT (strftime('%s', 'now')),
  expires REAL,
  PRIMARY KEY (profile_id, domain, access)
);

-- Names its profile, since the log outlives it.
CREATE TABLE audit (
  id INTEGER PRIMARY KEY,
  time INTEGER NOT NULL DEFAULT (strftime('%s', 'now')),
  profile TEXT,
  domain TEXT NOT NULL,
  action TEXT NOT NULL,
  detail TEXT NOT NULL
);

CREATE TRIGGER audit_grants_of_removed_profile BEFORE DELETE ON profiles BEGIN
  INSERT INTO audit (profile, domain, action, detail)
  SELECT old.name, domain, 'revoke', access || ', with the profile'
  FROM grants WHERE profile_id = old.id;
END;

CREATE TABLE bridges (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  profile_id INTEGER NOT NULL REFERENCES profiles ON DELETE CASCADE,
  domain TEXT, -- NULL takes any site
  expires REAL -- NULL takes any number of Syncs, until it is stopped
);

-- What the native host tells the command that waits at a bridge, as JSON.
CREATE TABLE bridge_reports (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  bridge_id INTEGER NOT NULL REFERENCES bridges ON DELETE CASCADE,
  report TEXT NOT NULL
);
