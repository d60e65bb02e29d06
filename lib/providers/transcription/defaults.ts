/** What serves when TRANSCRIPTION_MODEL is unset. */
export const TRANSCRIPTION_DEFAULTS = {
  openai: { model: "gpt-transcribe" },
  groq: { model: "whisper-large-v3-turbo" },
};
