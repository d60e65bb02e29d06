ALTER TABLE turns
  ADD COLUMN depth text NOT NULL DEFAULT 'quick',
  -- A report's sections: [{title, question}].
  ADD COLUMN outline jsonb,
  -- True until the user has approved the outline, if they asked to.
  ADD COLUMN needs_approval boolean NOT NULL DEFAULT false;
