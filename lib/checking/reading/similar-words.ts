import { stem } from "../../text/stems.js";
import type { Word } from "./statement.js";

/** Each line sets words that mean much the same against their opposites. */
const OPPOSITES =
  `increase rise rose risen grow grew grown raise gain climb boost / decrease fall fell fallen decline drop reduce lower shrink shrank cut
more higher greater larger bigger / less fewer lower smaller
most highest largest biggest greatest maximum / least fewest lowest smallest minimum
high large big huge / low small tiny
long longer longest tall taller tallest / short shorter shortest
fast faster fastest quick quicker / slow slower slowest
good better best beneficial healthy / bad worse worst harmful terrible poor
improve / worsen harm damage
cheap cheaper cheapest / expensive costly
old older oldest / young younger youngest new newer newest
hot hotter hottest warm warmer / cold colder coldest cool cooler
strong stronger strongest / weak weaker weakest
heavy heavier heaviest / light lighter lightest
wide wider widest / narrow narrower narrowest
easy easier simple / hard harder difficult
before earlier early / after later late
first / last final
above / below
north northern / south southern
east eastern / west western
win won winner victory / lose lost loser defeat
succeed success successful / fail failure
accept approve allow permit / reject refuse ban forbid prohibit
support / oppose against
open / close shut
begin began start / end finish stop
buy bought / sell sold
profit / loss
import / export
include / exclude
enable / disable
public / private
true / false
positive / negative
safe / dangerous
common frequent often always / rare seldom
required mandatory compulsory / optional voluntary
male man men / female woman women
born / died
alive / dead
majority / minority
permanent / temporary`
    .split("\n")
    .map((line) => line.split(" / ").map((side) => new Set(side.split(" ").map((word) => stem(word, "en")))));

const NEGATIVE_PREFIX = /^(?:un|non|dis|in|im|il|ir|a(?=sym|syn|typ|pol))/;
/** The prefix of these does not negate. */
const FALSE_FRIENDS =
  /^(?:inflam|invalu|infam|inhabit|import|impress|improv|impart|inform|income|inside|intend|intens|inland|input|display|discover|dissolv|until|unless)/;

/** Stems miss "south" in "southern"; a common beginning of this length does not. */
const SHARED_ROOT = 5;

/** Whether two words say much the same. */
export function isSimilar(a: Word, b: Word): boolean {
  if (!a.term || !b.term) return false;
  if (a.term === b.term) return true;
  const sharesRoot = a.folded.length >= SHARED_ROOT && b.folded.startsWith(a.folded.slice(0, SHARED_ROOT));
  return sharesRoot || OPPOSITES.some((sides) => sides.some((side) => side.has(a.term) && side.has(b.term)));
}

export function areOpposite(a: Word, b: Word): boolean {
  const [first, second] = [stem(a.folded, "en"), stem(b.folded, "en")];
  const isListed = OPPOSITES.some(
    ([one, other]) => (one?.has(first) && other?.has(second)) || (one?.has(second) && other?.has(first)),
  );
  return isListed || negates(a.folded, b.folded) || negates(b.folded, a.folded);
}

function negates(word: string, root: string): boolean {
  return (
    root.length > 3 &&
    word !== root &&
    word.replace(NEGATIVE_PREFIX, "") === root &&
    !FALSE_FRIENDS.test(word)
  );
}
