CREATE TABLE conversations (
  -- New after a delete, so that a late writer cannot reach a conversation of the same name.
  id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
  key text NOT NULL UNIQUE,
  user_key text COLLATE "C" NOT NULL,
  topic_key text COLLATE "C" NOT NULL,
  user_name text NOT NULL,
  topic_name text NOT NULL,
  defaults jsonb NOT NULL DEFAULT '{}',
  last_turn integer NOT NULL DEFAULT 0,
  -- Set while its workflows are being removed; the row goes last, so a sweep can finish after a crash.
  deleting_since timestamptz,
  created_at timestamptz NOT NULL DEFAULT now(),
  updated_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX conversations_by_user ON conversations (user_key, topic_key);
CREATE INDEX conversations_deleting ON conversations (deleting_since) WHERE deleting_since IS NOT NULL;

CREATE TABLE turns (
  id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
  conversation_id uuid NOT NULL REFERENCES conversations ON DELETE CASCADE,
  number integer NOT NULL,
  idempotency_key text,
  request_hash text NOT NULL,
  question text NOT NULL,
  -- A spoken question, kept only until it has been transcribed.
  recording bytea,
  asked_by text NOT NULL,
  watch_id uuid,
  options jsonb NOT NULL,
  status text NOT NULL DEFAULT 'queued',
  last_event integer NOT NULL DEFAULT 0,
  calls integer NOT NULL DEFAULT 0,
  language text,
  standalone text,
  queries jsonb NOT NULL DEFAULT '[]',
  kept_round integer,
  changes jsonb,
  input_tokens integer NOT NULL DEFAULT 0,
  output_tokens integer NOT NULL DEFAULT 0,
  searches integer NOT NULL DEFAULT 0,
  speech_characters integer NOT NULL DEFAULT 0,
  warnings jsonb NOT NULL DEFAULT '[]',
  error text,
  -- The conversation's state after this turn; null if the turn left it as it was.
  memory jsonb,
  created_at timestamptz NOT NULL DEFAULT now(),
  signalled_at timestamptz NOT NULL DEFAULT now(),
  ended_at timestamptz,
  UNIQUE (conversation_id, number),
  UNIQUE (conversation_id, idempotency_key)
);
CREATE INDEX turns_open ON turns (conversation_id, number) WHERE ended_at IS NULL;

CREATE TABLE rounds (
  turn_id uuid NOT NULL REFERENCES turns ON DELETE CASCADE,
  round integer NOT NULL,
  sources jsonb NOT NULL,
  -- Rises each time the draft begins. Text and clips of an earlier take are void.
  take integer NOT NULL DEFAULT 0,
  draft jsonb,
  validation jsonb,
  PRIMARY KEY (turn_id, round)
);

CREATE TABLE clips (
  id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
  turn_id uuid NOT NULL REFERENCES turns ON DELETE CASCADE,
  round integer NOT NULL,
  speaker text NOT NULL,
  sentence integer NOT NULL,
  text text NOT NULL,
  language text NOT NULL,
  -- Null until the clip is delivered, and again once a restart has voided it.
  position integer,
  -- Null if speech failed or the audio has expired.
  audio bytea,
  mime_type text,
  duration_ms integer,
  failure text,
  spoken_at timestamptz NOT NULL DEFAULT now()
);
CREATE UNIQUE INDEX clips_of_turn ON clips (turn_id, round, speaker, sentence, md5(text));
CREATE INDEX clips_with_audio ON clips (spoken_at) WHERE audio IS NOT NULL;
-- MP3 does not compress, and a byte range should not read the whole value.
ALTER TABLE clips ALTER COLUMN audio SET STORAGE EXTERNAL;

CREATE TABLE events (
  turn_id uuid NOT NULL REFERENCES turns ON DELETE CASCADE,
  id integer NOT NULL,
  name text NOT NULL,
  data jsonb,
  PRIMARY KEY (turn_id, id)
);

-- What vendors answered during a running turn, so that a repeated activity does not pay again.
CREATE TABLE calls (
  turn_id uuid NOT NULL REFERENCES turns ON DELETE CASCADE,
  key text NOT NULL,
  result jsonb NOT NULL,
  PRIMARY KEY (turn_id, key)
);

-- The latest attempt of each activity of a running turn. Earlier attempts may not write.
CREATE TABLE attempts (
  turn_id uuid NOT NULL REFERENCES turns ON DELETE CASCADE,
  step text NOT NULL,
  attempt integer NOT NULL,
  PRIMARY KEY (turn_id, step)
);

CREATE TABLE workers (
  id text PRIMARY KEY,
  providers jsonb NOT NULL,
  running boolean NOT NULL DEFAULT true,
  seen_at timestamptz NOT NULL DEFAULT now()
);

CREATE TABLE tokens (
  id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
  sha256 bytea NOT NULL UNIQUE,
  -- Null for an admin token.
  user_name text,
  created_at timestamptz NOT NULL DEFAULT now(),
  -- Revoked rows stay: once a token has existed, the API never opens again.
  revoked_at timestamptz
);
