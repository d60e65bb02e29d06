const VOCABULARY = 100_000;
/** The commonest ranks of a real vocabulary are function words, which are not indexed. */
const FIRST_CONTENT_RANK = 50;
const FUNCTION_WORDS = "the of and to in a is that was for with by as on at from which are".split(" ");
const SYLLABLES = [..."bcdfghlmnprstvw"].flatMap((consonant) =>
  [..."aeiou"].map((vowel) => consonant + vowel),
);
const SENTENCES_A_PASSAGE = 6;
const CONTENT_WORDS_A_SENTENCE = 11;

/** The same text on every run, whose words follow Zipf's law as those of real text do. */
export class TextGenerator {
  #state = 1;

  /** From 0 to 1, by the Park–Miller generator. */
  random() {
    this.#state = (this.#state * 48_271) % 2_147_483_647;
    return this.#state / 2_147_483_647;
  }

  pick<Item>(items: readonly Item[]) {
    return items[Math.floor(this.random() * items.length)] as Item;
  }

  passage() {
    return Array.from({ length: SENTENCES_A_PASSAGE }, () => this.#sentence()).join(" ");
  }

  /** Six content words of one of the passage's sentences, as common or as rare as they come. */
  questionOn(passage: string) {
    const words = this.pick(passage.split(". ")).split(" ");
    return `What is ${words.slice(2, 14).join(" ")}?`;
  }

  #sentence() {
    const words = Array.from({ length: CONTENT_WORDS_A_SENTENCE }, () => this.#word());
    return `The ${words.reduce((text, word) => `${text} ${this.pick(FUNCTION_WORDS)} ${word}`)}.`;
  }

  #word() {
    const rank = Math.floor(FIRST_CONTENT_RANK * (VOCABULARY / FIRST_CONTENT_RANK) ** this.random());
    let word = "";
    for (let rest = rank; rest > 0; rest = Math.floor(rest / SYLLABLES.length)) {
      word += SYLLABLES[rest % SYLLABLES.length];
    }
    return `${word}nt`;
  }
}
