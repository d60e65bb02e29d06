-- What locates a passage besides its page and heading, such as its sheet and rows. See placeSchema.
ALTER TABLE passages ADD COLUMN place jsonb;
