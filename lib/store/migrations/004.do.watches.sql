CREATE TABLE watches (
  id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
  conversation_id uuid NOT NULL REFERENCES conversations ON DELETE CASCADE,
  question text NOT NULL,
  every text,
  cron text,
  time_zone text NOT NULL,
  options jsonb NOT NULL,
  paused boolean NOT NULL DEFAULT false,
  created_at timestamptz NOT NULL DEFAULT now(),
  -- When its Temporal Schedule was last compared with this row, which is the truth.
  synced_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX watches_of_conversation ON watches (conversation_id);
CREATE INDEX turns_of_watch ON turns (watch_id, number) WHERE watch_id IS NOT NULL;

CREATE TABLE feed_secrets (
  conversation_id uuid PRIMARY KEY REFERENCES conversations ON DELETE CASCADE,
  sha256 bytea NOT NULL UNIQUE
);
