import { stemmer as ar } from "@orama/stemmers/arabic";
import { stemmer as da } from "@orama/stemmers/danish";
import { stemmer as nl } from "@orama/stemmers/dutch";
import { stemmer as en } from "@orama/stemmers/english";
import { stemmer as fi } from "@orama/stemmers/finnish";
import { stemmer as fr } from "@orama/stemmers/french";
import { stemmer as de } from "@orama/stemmers/german";
import { stemmer as el } from "@orama/stemmers/greek";
import { stemmer as hu } from "@orama/stemmers/hungarian";
import { stemmer as id } from "@orama/stemmers/indonesian";
import { stemmer as it } from "@orama/stemmers/italian";
import { stemmer as no } from "@orama/stemmers/norwegian";
import { stemmer as pt } from "@orama/stemmers/portuguese";
import { stemmer as ro } from "@orama/stemmers/romanian";
import { stemmer as ru } from "@orama/stemmers/russian";
import { stemmer as es } from "@orama/stemmers/spanish";
import { stemmer as sv } from "@orama/stemmers/swedish";
import { stemmer as tr } from "@orama/stemmers/turkish";

const STEMMERS = new Map<string, (word: string) => string>(
  Object.entries({ ar, da, de, el, en, es, fi, fr, hu, id, it, nl, no, pt, ro, ru, sv, tr }),
);

/** A word of a language that has no stemmer is its own stem. */
export function stem(word: string, language: string): string {
  const regular = language === "en" ? regularForm(word) : word;
  return STEMMERS.get(language)?.(regular) || word;
}

/** English forms that no stemmer reaches, each after its plain form. Those with two meanings are left out. */
const FAMILIES = `arise arose arisen|bear borne|beat beaten|become became|begin began begun|bend bent|bite bitten
  |blow blew blown|break broke broken|breed bred|bring brought|build built|burn burnt|buy bought|catch caught
  |choose chose chosen|come came|deal dealt|die died dies dying|dig dug|draw drew drawn|drink drank drunk
  |drive drove driven|eat ate eaten|fall fell fallen|feed fed|feel felt|fight fought|flee fled|fly flew flown
  |forbid forbade forbidden|forget forgot forgotten|freeze froze frozen|get got gotten|give gave given
  |go goes went gone|grow grew grown|hang hung|hear heard|hide hid hidden|hold held|keep kept|know knew known
  |lead led|learn learnt|leave left|lend lent|lose lost|make made|mean meant|meet met|pay paid
  |overthrow overthrew overthrown|rebuild rebuilt|ride rode ridden|rise rose risen|run ran|say said|see saw seen
  |seek sought|sell sold|send sent|shoot shot|show shown|shrink shrank shrunk|sing sang sung|sink sank sunk
  |sit sat|sleep slept|speak spoke spoken|spend spent|stand stood|steal stole stolen|strike struck|swim swam
  |take took taken|teach taught|think thought|throw threw thrown|undergo underwent undergone
  |understand understood|wear wore worn|win won|withdraw withdrew withdrawn|write wrote written
  |child children|foot feet|man men|mouse mice|tooth teeth|woman women|criterion criteria
  |phenomenon phenomena|meter metre metres|kilometer kilometre kilometres|liter litre litres
  |center centre centres centred|theater theatre theatres|color colour colours coloured|harbor harbour harbours
  |labor labour|behavior behaviour behaviours|defense defence|license licence licences|program programme programmes`;

const REGULAR_FORMS = new Map(
  FAMILIES.split("|").flatMap((family) => {
    const [plain = "", ...others] = family.trim().split(" ");
    return others.map((other) => [other, plain] as const);
  }),
);

/** "wrote" gives "write", and British and American spellings meet. */
function regularForm(word: string): string {
  return REGULAR_FORMS.get(word) ?? word.replace(/(?<=.{3}[iy])z(?=e[sdr]?$|ing$|ations?$)/, "s");
}
