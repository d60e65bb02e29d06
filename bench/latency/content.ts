// What the stand-ins say. All sides get the same texts; a token is four characters.
import { crc32 } from "node:zlib";
import type { WebPage } from "../../lib/providers/search/search.js";

/** Six claims of 175 characters with their citations. */
const CLAIMS = [
  "The Larkmouth tidal barrage generates 320 megawatts at the peak of a spring tide, which its operator says is enough to supply the whole of the estuary and its three towns.",
  "Construction of the barrage took 7 years from the first cofferdam to the last turbine, and the work was carried out by a partnership of local and foreign engineering firms.",
  "The barrage cost 2.4 billion euros to build, and the regional government paid for most of it with long bonds that are being repaid from the sale of the power it produces.",
  "A fish ladder on the northern bank lets salmon pass the barrage in both directions, and counts taken each autumn show that the run has held steady since the gates closed.",
  "The 24 turbines of the barrage turn on both the flood and the ebb, so the station delivers power four times a day at hours that can be foretold many years in advance.",
  "Silt gathers behind the barrage faster than its designers expected, and a dredger now works in the upper basin every summer to keep the shipping channel open to the port.",
];

/** 70 tokens in three sentences. They reword the claims, so Soundcheck checks them as three more. */
const SPOKEN = [
  "At the peak of a spring tide, the Larkmouth tidal barrage generates 320 megawatts of power.",
  "Construction of the barrage took 7 years, all the way from the first cofferdam to the last turbine.",
  "It cost 2.4 billion euros to build, and the regional government paid for most of it with bonds.",
];

const sized = (tokens: number, sentence: string) => `${sentence.repeat(tokens).slice(0, tokens * 4 - 1)}.`;

export const FIRST_SENTENCE = SPOKEN[0];
export const RESEARCHER_SPOKEN = SPOKEN.join(" ");
export const VALIDATOR_SPOKEN =
  "That covers what was asked, from the output of the station to the time and money that it took. " +
  "The sources are recent and they speak to the point, though most of them lean on the operator. " +
  "I would still like to hear from an independent body about the effects on the whole estuary.";
/** 200 tokens together. */
export const ASSESSMENT = {
  coverage: sized(50, "The answer covers output, schedule and cost. "),
  evidence: sized(150, "The passages are direct, recent and agree with each other. "),
};

/** 350 tokens: the six claims, and two of them again as key facts. */
export function writtenAnswer(sourceOf: (claim: string) => number) {
  return {
    answer: CLAIMS.map((claim) => `${claim} [${sourceOf(claim)}]`).join(" "),
    keyFacts: CLAIMS.slice(0, 2),
  };
}

const BACKGROUND = [
  "Visitors walk along the crest of the barrage to a small museum with models and a café.",
  "Farmers upstream remember floods, broken dykes and winters when the road was closed.",
  "Birds feed on the mudflats at low tide, watched by students from the nearby university.",
  "Fishing boats wait at the lock while a keeper signals from his tower above the quay.",
  "Council meetings about the barrage ran late, with speeches, petitions and much tea.",
  "Larkmouth was a herring port before it was anything else, and still smokes its own fish.",
  "A tidal mill stood on the same spot for centuries, and its stones lie in the churchyard.",
  "The road on top has shortened the drive between the two banks of the estuary for all.",
  "Engineers from abroad come to study the gates, and the operator runs tours for them.",
  "Sailors say that the currents near the barrage are strongest soon after the tide turns.",
  "The regional paper prints the times of high water on its front page, as it always has.",
  "Oyster growers moved their beds during construction, and most have since come back.",
  "A control room on the southern bank is staffed day and night, and in every weather.",
  "Power lines leave the station underground, so as not to spoil the view from the cliffs.",
  "Schools in the towns teach a term on energy, which ends with a visit to the turbine hall.",
  "Some residents would have liked the government to build a bridge and leave it at that.",
  "Painters set up their easels on the sea wall in summer, facing the basin and the hills.",
];
const SITES = ["example.org", "example.com", "example.net"];

/**
 * Five pages of about 900 characters, which hold the six claims. Each of the five is on three sites, amid other
 * text, and the query decides which: two queries share about a third. Only a search for the gap finds the audit.
 */
export function pagesFor(query: string): WebPage[] {
  const pages = [0, 1, 2, 3, 4].map((part) => {
    const site = crc32(`${part} ${query}`) % SITES.length;
    const around = Array.from(
      { length: 8 },
      (_, at) => BACKGROUND[(part * 3 + site + at * (part + site * 5 + 1)) % BACKGROUND.length],
    );
    return {
      title: `The Larkmouth tidal barrage, part ${part + 1}`,
      url: `https://${SITES[site]}/barrage/${part + 1}`,
      text: around.toSpliced(site * 2, 0, ...CLAIMS.filter((_, n) => n % 5 === part)).join(" "),
    };
  });
  const audit = {
    title: "Audit",
    url: "https://example.org/audit",
    text: "The national audit office reviewed the barrage.",
  };
  return query === GAP ? [audit, ...pages.slice(1)] : pages;
}

export const GAP = "Has an audit office reviewed the barrage?";
export const QUESTIONS = {
  first: "What does the Larkmouth tidal barrage generate, and what did it cost?",
  followUp: "How long did it take to build, and how does it perform?",
  misread: "Who looks after it?",
  furtherStep: "What did the Larkmouth tidal barrage cost, and who has checked that?",
  revised: "Was the Larkmouth tidal barrage worth building?",
};
/** What the planner makes of the follow-ups. Rules take the second to be about the barrage. */
export const MEANT = {
  [QUESTIONS.followUp]: "How long did the Larkmouth tidal barrage take to build, and how does it perform?",
  [QUESTIONS.misread]: "Who looks after the fish ladder on the northern bank?",
};
