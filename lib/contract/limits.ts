/** Fixed limits of the public contract. Those that an operator can change are settings. */
export const LIMITS = {
  nameCharacters: 100,
  questionCharacters: 4_000,
  passageCharacters: 1_500,
  idempotencyKeyCharacters: 255,
  filterDomains: 50,
  documentBytes: 100 * 1024 * 1024,
  documentPages: 5_000,
  ocrPages: 100,
  picturePixels: 150_000_000,
  unpackedBytes: 200 * 1024 * 1024,
  recordingBytes: 20 * 1024 * 1024,
  recordingSeconds: 120,
  checkClaims: 50,
  checkClaimCharacters: 2_000,
  checkEvidenceTexts: 100,
  checkEvidenceCharacters: 200_000,
} as const;
