CREATE TABLE documents (
  id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
  conversation_id uuid NOT NULL REFERENCES conversations ON DELETE CASCADE,
  name text NOT NULL,
  sha256 bytea NOT NULL,
  bytes integer NOT NULL,
  -- The file itself, kept only until it has been read.
  content bytea,
  status text NOT NULL DEFAULT 'pending',
  text text,
  pages integer,
  passages integer,
  warnings jsonb NOT NULL DEFAULT '[]',
  error text,
  created_at timestamptz NOT NULL DEFAULT now(),
  signalled_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX documents_of_conversation ON documents (conversation_id, created_at);
CREATE UNIQUE INDEX documents_once ON documents (conversation_id, sha256) WHERE status <> 'failed';
CREATE INDEX documents_pending ON documents (signalled_at) WHERE status = 'pending';
ALTER TABLE documents ALTER COLUMN content SET STORAGE EXTERNAL;
