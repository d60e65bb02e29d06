// What the stand-ins say. Both sides get the same texts; a token is four characters.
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
  "Visitors walk along the crest to a small museum with models, photographs and a café. ",
  "Farmers upstream remember floods, broken dykes and winters when the road was closed. ",
  "Birds feed on the mudflats at dawn, watched by students from the nearby university. ",
  "Fishing boats wait at the lock while a keeper signals from his tower above the quay. ",
  "Council meetings about the scheme ran late, with speeches, petitions and much tea. ",
];

/** Five pages of about 900 characters. A search for a gap also finds a page that no other search does. */
export function pagesFor(query: string): WebPage[] {
  const pages = BACKGROUND.map((filler, index) => ({
    title: `The Larkmouth tidal barrage, part ${index + 1}`,
    url: `https://example.org/barrage/${index + 1}`,
    text: `${CLAIMS.filter((_, n) => n % 5 === index).join(" ")} ${filler.repeat(8)}`.trim(),
  }));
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
  revised: "Was the Larkmouth tidal barrage worth building?",
};
