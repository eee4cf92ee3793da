-- What `sites search` looks in. All of it can be made again from the plugin files.
CREATE VIRTUAL TABLE site_index USING fts5 (domain, tags, description, commands, summaries);

-- How each file stood when it was indexed. Its id is that of its row in site_index.
CREATE TABLE site_files (
  id INTEGER PRIMARY KEY,
  name TEXT NOT NULL UNIQUE,
  stamp TEXT NOT NULL
);

-- A digest of all the stamps, so that finding nothing changed takes one look.
CREATE TABLE site_folder (digest TEXT NOT NULL);
