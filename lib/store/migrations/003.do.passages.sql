-- A document that can be searched, with the totals that BM25 needs.
CREATE TABLE indexed_documents (
  document_id uuid PRIMARY KEY REFERENCES documents ON DELETE CASCADE,
  conversation_id uuid NOT NULL,
  title text NOT NULL,
  languages text[] NOT NULL,
  passages integer NOT NULL,
  terms integer NOT NULL
);
CREATE INDEX indexed_documents_of_conversation ON indexed_documents (conversation_id);

CREATE TABLE passages (
  document_id uuid NOT NULL REFERENCES indexed_documents ON DELETE CASCADE,
  position integer NOT NULL,
  language text NOT NULL,
  page integer,
  heading text,
  text text NOT NULL,
  PRIMARY KEY (document_id, position)
);

-- One row for each term of a document, not of a passage: a tenth of the rows to write and to read.
CREATE TABLE postings (
  conversation_id uuid NOT NULL,
  document_id uuid NOT NULL REFERENCES indexed_documents ON DELETE CASCADE,
  -- With its language, as in "en:bridg".
  term text COLLATE "C" NOT NULL,
  -- See packPostings.
  entries bytea NOT NULL
);
CREATE INDEX postings_of_term ON postings (conversation_id, term);
CREATE INDEX postings_of_document ON postings (document_id);
