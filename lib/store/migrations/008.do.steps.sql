-- What the researcher did beyond its first searches: [{kind, detail}].
ALTER TABLE turns ADD COLUMN steps jsonb NOT NULL DEFAULT '[]';
