/** Where a passage stands in its document. */
export interface PlacedPassage {
  position: number;
  /** The headings above it, outermost first. */
  headings: readonly string[];
  /** Its length, or 0 if it holds a table. */
  prose: number;
}

export interface MainSection {
  /** Empty for text under no heading. */
  title: string;
  passages: PlacedPassage[];
  prose: number;
}

const DEEPEST_LEVEL = 3;
/** A shorter passage is a caption or an address. */
const LEAST_PROSE = 80;

const BOILERPLATE =
  /forward.looking|^(?:table of )?contents$|^contacts?(?: information| us)?$|^signatures?$|^references$|^disclaimer$|^acknowledge?ments$/i;

export function isBoilerplate({ headings }: PlacedPassage): boolean {
  return BOILERPLATE.test(headings.at(-1) ?? "");
}

/** Groups passages under the highest level of headings that has several: one alone is their title. */
export function mainSectionsOf(passages: readonly PlacedPassage[]): MainSection[] {
  const levels = Array.from({ length: DEEPEST_LEVEL }, (_, level) => level);
  const level =
    levels.find((at) => new Set(passages.flatMap(({ headings }) => headings[at] ?? [])).size > 1) ?? 0;
  const sections = new Map<string, MainSection>();
  for (const passage of passages) {
    const title = passage.headings[level] ?? "";
    const section = sections.get(title) ?? { title, passages: [], prose: 0 };
    section.passages.push(passage);
    section.prose += passage.prose;
    sections.set(title, section);
  }
  return [...sections.values()];
}

/**
 * The positions of at most `limit` passages that stand for them all: the leading one of each section, the
 * opening section and the longest first. Places left over go to the longest, evenly spaced.
 */
export function leadingPositions(passages: readonly PlacedPassage[], limit: number): number[] {
  const telling = passages.filter((passage) => passage.prose >= LEAST_PROSE && !isBoilerplate(passage));
  const eligible = telling.length >= limit ? telling : passages;
  const sections = mainSectionsOf(eligible).map(({ passages: choices, prose }) => ({
    choices,
    prose,
    places: 0,
  }));
  for (let given = 0; given < limit; given++) {
    const [next] = sections
      .filter(({ choices, places }) => places < choices.length)
      .sort(
        (a, b) =>
          Math.sign(a.places) - Math.sign(b.places) || b.prose / (b.places + 1) - a.prose / (a.places + 1),
      );
    const chosen = given === 0 ? sections[0] : next;
    if (chosen) chosen.places++;
  }
  return sections
    .flatMap(({ choices, places }) =>
      Array.from(
        { length: places },
        (_, turn) => choices[Math.floor((turn * choices.length) / places)]?.position ?? 0,
      ),
    )
    .sort((a, b) => a - b);
}
