const DOWNLOAD_START_MS = 60_000;

/** A plain link could not send the token, so files are fetched first and saved from memory. */
export function saveFile(name: string, content: Blob): void {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_START_MS);
}
