-- What each user has spent, by day in UTC. It stands apart from the turns, which can be deleted or forked.
CREATE TABLE daily_usage (
  user_key text COLLATE "C" NOT NULL,
  day date NOT NULL,
  input_tokens bigint NOT NULL,
  output_tokens bigint NOT NULL,
  searches bigint NOT NULL,
  speech_characters bigint NOT NULL,
  PRIMARY KEY (user_key, day)
);

-- A fork's turns are copies, with the time and number of their originals.
INSERT INTO daily_usage
SELECT user_key, day, sum(input_tokens), sum(output_tokens), sum(searches), sum(speech_characters)
FROM (
  SELECT DISTINCT ON (user_key, t.created_at, number, request_hash)
    user_key, (t.created_at AT TIME ZONE 'UTC')::date AS day, input_tokens, output_tokens, searches, speech_characters
  FROM turns t JOIN conversations c ON c.id = conversation_id
) originals
GROUP BY user_key, day;

-- Who pays for a check. Null for one that names no user.
ALTER TABLE checks ADD COLUMN user_key text;
