/**
 * Every clip is a bare run of mono MP3 frames at these constant rates, with no tag and no Xing frame.
 * So clips can be joined end to end, and length gives duration. Stored clips rely on the values staying.
 */
export const CLIP = { sampleRate: 24_000, kilobitsPerSecond: 48 } as const;
