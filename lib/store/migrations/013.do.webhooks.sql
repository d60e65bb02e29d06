CREATE TABLE webhooks (
  id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
  conversation_id uuid NOT NULL REFERENCES conversations ON DELETE CASCADE,
  url text NOT NULL,
  -- Not hashed, since it signs.
  secret text NOT NULL,
  created_at timestamptz NOT NULL DEFAULT now(),
  last_attempt_at timestamptz,
  last_error text
);
CREATE INDEX webhooks_of_conversation ON webhooks (conversation_id);

-- Written as its turn ends, and deleted once it is delivered or given up.
CREATE TABLE webhook_deliveries (
  id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
  webhook_id uuid NOT NULL REFERENCES webhooks ON DELETE CASCADE,
  turn_id uuid NOT NULL REFERENCES turns ON DELETE CASCADE,
  created_at timestamptz NOT NULL DEFAULT now(),
  signalled_at timestamptz NOT NULL DEFAULT '-infinity'
);
