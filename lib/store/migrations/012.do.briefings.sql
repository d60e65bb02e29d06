ALTER TABLE turns
  -- What a briefing was asked for: {topic, focus, minutes}.
  ADD COLUMN briefing jsonb,
  -- Its parts so far: [{title, lines}].
  ADD COLUMN script jsonb;
