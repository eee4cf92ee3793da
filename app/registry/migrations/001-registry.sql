-- Times are seconds since 1970.

CREATE TABLE organisations (
  name TEXT PRIMARY KEY,
  source TEXT NOT NULL
);

-- The admin key publishes in this one's name.
INSERT INTO organisations VALUES ('official', 'openclis');

CREATE TABLE developers (
  name TEXT PRIMARY KEY,
  organisation TEXT REFERENCES organisations
);

-- Whom each developer publishes as. One without an organisation is a publisher of their own.
CREATE VIEW members AS
SELECT developers.name, coalesce(organisation, '@' || developers.name) AS publisher,
       coalesce(source, 'dev') AS source
FROM developers LEFT JOIN organisations ON organisations.name = organisation;

-- A token works only while it is listed here. The token itself is not kept.
CREATE TABLE tokens (
  id TEXT PRIMARY KEY,
  developer TEXT NOT NULL REFERENCES developers ON DELETE CASCADE,
  expires INTEGER NOT NULL,
  revoked INTEGER NOT NULL DEFAULT 0
);

-- At most one row.
CREATE TABLE admin_key (
  sha256 TEXT NOT NULL
);

CREATE TABLE domains (
  domain TEXT PRIMARY KEY,
  holder TEXT NOT NULL,
  -- The lowest level that may publish here; NULL after a transfer.
  source TEXT,
  -- The newest release as the list shows it, and the text that a search looks in.
  entry TEXT NOT NULL,
  words TEXT NOT NULL
) WITHOUT ROWID;

CREATE TABLE releases (
  domain TEXT NOT NULL REFERENCES domains,
  version INTEGER NOT NULL,
  -- The signed claims, and the whole reply that holds them and the plugin.
  claims TEXT NOT NULL,
  body TEXT NOT NULL,
  PRIMARY KEY (domain, version)
);
