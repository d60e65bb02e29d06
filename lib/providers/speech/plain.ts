/**
 * Text that no engine takes for an instruction. Square brackets are phonemes to eSpeak and stage directions
 * to Groq and ElevenLabs, tags are SSML, and control characters are eSpeak's commands.
 */
export function withoutMarkup(text: string): string {
  return text
    .replace(/[^\P{Cc}\n]|\p{Cs}/gu, " ")
    .replaceAll("[", "(")
    .replaceAll("]", ")")
    .replace(/<+(?=[\p{L}/!?<])/gu, " ");
}
