ALTER TABLE turns
  -- The number of the failed or cancelled turn that first asked this question.
  ADD COLUMN retry_of integer,
  -- For a question that came as a signal: the first run of the workflow that was sent it.
  ADD COLUMN signalled_to text;
