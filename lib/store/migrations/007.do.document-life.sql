-- `content` is kept after the file is read. A document that is an address has no file until it is fetched.
ALTER TABLE documents
  ALTER COLUMN sha256 DROP NOT NULL,
  ADD COLUMN file_type text,
  ADD COLUMN url text,
  ADD COLUMN published_on text,
  ADD COLUMN fetched_at timestamptz,
  ADD COLUMN replaced_at timestamptz,
  -- Set on a row that is read apart, and takes that document's place only if it can be read.
  ADD COLUMN replaces uuid REFERENCES documents ON DELETE CASCADE;

DROP INDEX documents_once;
CREATE UNIQUE INDEX documents_once ON documents (conversation_id, sha256)
  WHERE status <> 'failed' AND replaces IS NULL AND url IS NULL;
CREATE UNIQUE INDEX documents_replacing ON documents (replaces) WHERE replaces IS NOT NULL;
CREATE INDEX documents_by_name ON documents (conversation_id, name);

-- When a passage that the turn rests on left the conversation's documents.
ALTER TABLE turns ADD COLUMN outdated_at timestamptz;
CREATE INDEX turns_outdated ON turns (conversation_id, outdated_at) WHERE outdated_at IS NOT NULL;

UPDATE turns SET outdated_at = now() WHERE id IN (
  SELECT turn_id FROM rounds, jsonb_array_elements(sources) AS source
  WHERE source ? 'documentId'
    AND validation->'claims' @> jsonb_build_array(jsonb_build_object('source', source->'n'))
    AND NOT EXISTS (SELECT FROM documents WHERE id = (source->>'documentId')::uuid)
);
