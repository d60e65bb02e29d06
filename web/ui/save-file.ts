/** Time enough for the browser to have begun reading a file from memory. */
const OPENING_MS = 60_000;

/** A plain link could not send the token, so files are fetched first and saved from memory. */
export function saveFile(name: string, content: Blob): void {
  Object.assign(document.createElement("a"), { href: addressOf(content), download: name }).click();
}

/** Opens a tab before the PDF has come, while the browser still counts that as the visitor's own click. */
export async function showPdf(name: string, coming: Promise<Blob>, page: number): Promise<void> {
  const tab = window.open();
  const content = await coming.catch((error: unknown) => {
    tab?.close();
    throw error;
  });
  if (!tab) return saveFile(name, content);
  tab.opener = null;
  tab.location.href = `${addressOf(new Blob([content], { type: "application/pdf" }))}#page=${page}`;
}

function addressOf(content: Blob): string {
  const address = URL.createObjectURL(content);
  setTimeout(() => URL.revokeObjectURL(address), OPENING_MS);
  return address;
}
