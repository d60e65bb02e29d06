/**
 * A report's sections are researched in rounds of the same turn: section 2 has the rounds 201, 202 and so on.
 * Listeners hear nothing of them. They get round 1, which is the joined report.
 */
export const ROUNDS_A_SECTION = 100;

export const firstRoundOf = (section: number): number => section * ROUNDS_A_SECTION + 1;

/** 0 for the turn's own rounds. */
export const sectionOf = (round: number): number => Math.floor(round / ROUNDS_A_SECTION);
