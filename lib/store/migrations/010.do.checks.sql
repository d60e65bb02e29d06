-- A check's text, evidence and verdicts, for as long as its caller waits. They stay out of Temporal's history.
CREATE TABLE checks (
  id uuid PRIMARY KEY,
  request jsonb NOT NULL,
  result jsonb,
  created_at timestamptz NOT NULL DEFAULT now()
);
