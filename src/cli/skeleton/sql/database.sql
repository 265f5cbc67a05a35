-- Students get this file. Rows that they must not see belong in cases.toml.
CREATE TABLE authors (id INTEGER PRIMARY KEY, name TEXT NOT NULL);
CREATE TABLE books (title TEXT NOT NULL, author_id INTEGER REFERENCES authors (id));
