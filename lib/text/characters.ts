const INVISIBLE = /(?![\t\n])[\p{Cc}\u00AD\u200B\u200E\u200F\u202A-\u202E\u2060\u2066-\u2069\uFEFF]/gu;
/** Ligatures, joined Arabic letters and Chinese radicals: shapes that fonts use for ordinary letters. */
const PRESENTATION_FORMS = /[\u2F00-\u2FDF\uFB00-\uFDFF\uFE70-\uFEFC]+/g;
const SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹";

/** The text as someone would type it, so that searching and quoting find it. */
export function tidy(text: string): string {
  return text
    .replace(INVISIBLE, "")
    .replace(PRESENTATION_FORMS, (shapes) => shapes.normalize("NFKC"))
    .replace(/[\u00A0\u2007\u202F]/g, " ")
    .replace(/\p{Surrogate}/gu, "\uFFFD")
    .normalize("NFC")
    .trim();
}

/** Keeps a raised number apart from its neighbour: 10⁶ is not 106. */
export function raised(text: string): string {
  if (!/^[-−]?\d[\d,]*$/.test(text.trim())) return text;
  return text.replace(/[-−]/, "⁻").replace(/\d/g, (digit) => SUPERSCRIPTS.charAt(Number(digit)));
}

/** Postgres refuses NUL in text, and half a surrogate pair in JSON. */
export function storableText(text: string): string {
  return text.replaceAll("\0", "").replace(/\p{Surrogate}/gu, "\uFFFD");
}
