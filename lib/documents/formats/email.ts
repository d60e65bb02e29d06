import PostalMime, { type Address, type Attachment, type Email } from "postal-mime";
import { LIMITS } from "../../contract/limits.js";
import { sectionsOf } from "../outline.js";
import { type Clip, type ReadFile, UnreadableFileError } from "../reader.js";
import { refusals } from "../refusals.js";
import { htmlBlocks } from "./html.js";
import { plainTextBlocks } from "./plain-text.js";

type ReadAttachment = (name: string, bytes: Uint8Array) => Promise<ReadFile>;

/** The line before each message of a mailbox. */
const FROM_LINE = /^From \S+ .*\d\d:\d\d.*\r?\n/m;

/** One message, or a mailbox of them. */
export async function readEmail(bytes: Buffer, read: ReadAttachment): Promise<ReadFile> {
  // Latin-1 maps each byte to one character and back, so each message keeps its own encoding.
  const raw = bytes.toString("latin1");
  const messages = raw.startsWith("From ") ? raw.split(FROM_LINE).filter(Boolean) : [raw];
  const files: ReadFile[] = [];
  for (const message of messages) files.push(await readMessage(Buffer.from(message, "latin1"), read));
  const clips = files.flatMap((file) => file.clips ?? []);
  return {
    sections: files.flatMap(({ sections }) => sections),
    pages: null,
    warnings: files.flatMap(({ warnings }) => warnings),
    ...(clips.length > 0 && { clips }),
  };
}

/** An attachment that cannot be read is a warning. */
async function readMessage(bytes: Buffer, read: ReadAttachment): Promise<ReadFile> {
  const email = await PostalMime.parse(bytes, { forceRfc822Attachments: true });
  const attachments = email.attachments.filter(isDocument);
  if (attachments.length > LIMITS.attachments) throw refusals.tooManyAttachments(attachments.length);
  if (/pkcs7-mime|multipart\/encrypted/i.test(headerOf(email, "content-type")))
    throw refusals.encryptedEmail();

  // Only the HTML form has tables and struck-out words.
  const body = email.html ? htmlBlocks(email.html) : plainTextBlocks(email.text ?? "");
  const below = body.map((block) => (block.level ? { ...block, level: block.level + 1 } : block));
  const sections = sectionsOf([{ text: email.subject ?? "", level: 1 }, { text: fieldsOf(email) }, ...below]);
  const warnings: string[] = [];
  const clips: Clip[] = [];
  for (const [index, { filename, content }] of attachments.entries()) {
    const attachment = filename || String(index + 1);
    try {
      const file = await read(attachment, Buffer.from(content as ArrayBuffer));
      const within = <Part extends { attachment?: string }>(part: Part): Part => ({
        ...part,
        attachment: part.attachment ? `${attachment} / ${part.attachment}` : attachment,
      });
      for (const section of file.sections) sections.push(within(section));
      clips.push(...(file.clips ?? []).map(within));
      warnings.push(...file.warnings.map((warning) => `Attachment ${attachment}: ${warning}`));
    } catch (error) {
      if (!(error instanceof UnreadableFileError)) throw error;
      warnings.push(`Attachment ${attachment} was not read. ${error.message}`);
    }
  }
  return { sections, pages: null, warnings, clips };
}

/** Not a part of the HTML form, such as a logo, nor a digital signature. */
function isDocument({ related, mimeType, disposition }: Attachment): boolean {
  return (!related || disposition === "attachment") && !mimeType.endsWith("-signature");
}

function headerOf({ headers }: Email, name: string): string {
  return headers.find(({ key }) => key === name)?.value ?? "";
}

function fieldsOf(email: Email): string {
  // The date as the sender wrote it: in UTC it may be another day.
  const fields = {
    From: namesOf(email.from),
    To: namesOf(email.to),
    Cc: namesOf(email.cc),
    Date: headerOf(email, "date"),
  };
  return Object.entries(fields)
    .flatMap(([name, value]) => (value ? `${name}: ${value}` : []))
    .join("\n");
}

function namesOf(addresses: Address | Address[] = []): string {
  const mailboxes = [addresses].flat().flatMap((address) => address.group ?? address);
  return mailboxes
    .map(({ name, address }) => (name && address ? `${name} <${address}>` : name || address))
    .join(", ");
}
