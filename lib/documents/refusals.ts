import { LIMITS } from "../contract/limits.js";
import { UnreadableFileError } from "./reader.js";

const SPLIT_IT = "Split it into smaller files and add those.";

const refuse = (message: string): UnreadableFileError => new UnreadableFileError(message);
const count = (amount: number): string => amount.toLocaleString("en");
const megabytes = (bytes: number): string => `${count(bytes / 1024 / 1024)} MB`;

/** Every reason not to read a file, each with its remedy. */
export const refusals = {
  empty: () => refuse("This file is empty: it has no text. Check that it was saved, and add it again."),
  password: () => refuse("This file is protected by a password. Save a copy without one and add that."),
  copyProtected: () => refuse("This book is copy-protected (DRM). Add a copy without that protection."),
  encryptedEmail: () =>
    refuse("This e-mail is encrypted. Print it to PDF from your mail program and add that."),
  noWordsSeen: () =>
    refuse(
      "OCR found no text in this file. It needs clear print, in a language that OCR_LANGUAGES names, and cannot read handwriting.",
    ),
  noWordsHeard: () => refuse("No words were heard in this recording. Check that it plays, and add it again."),
  noTranscriber: () =>
    refuse(
      "This is a recording, and no transcriber is set up. `soundcheck doctor` says how; or add its captions.",
    ),
  ocrLanguageMissing: (name: string) =>
    refuse(
      `OCR_LANGUAGES names a language that is not installed. Run \`npm install ${name}\` beside Soundcheck.`,
    ),
  damaged: (format: string) =>
    refuse(`This ${format} file is damaged or incomplete. Download or save it again, and add the new copy.`),
  misnamed: (extension: string) =>
    refuse(
      `This is not a valid .${extension} file. If it is damaged, save it again; if it is plain text, rename it to .txt.`,
    ),
  notUtf8: () =>
    refuse(
      'This file is binary, or text in an encoding other than UTF-8. If it is text, save it as UTF-8 (in Excel, as "CSV UTF-8") and add that.',
    ),
  unsupported: (what: string, remedy = "Save it as PDF, DOCX or plain text.") =>
    refuse(`This is ${what}, which is not supported. ${remedy}`),
  tooLarge: () => refuse(`This file is over the limit of ${megabytes(LIMITS.documentBytes)}. ${SPLIT_IT}`),
  tooManyPages: (pages: number) =>
    refuse(
      `This PDF has ${count(pages)} pages, over the limit of ${count(LIMITS.documentPages)}. ${SPLIT_IT}`,
    ),
  tooManyScans: (pages: number) =>
    refuse(`This scan has ${count(pages)} pages, over the limit of ${LIMITS.ocrPages} for OCR. ${SPLIT_IT}`),
  tooManyCells: () =>
    refuse(`This spreadsheet is over the limit of ${count(LIMITS.sheetCells)} cells. ${SPLIT_IT}`),
  tooManyAttachments: (found: number) =>
    refuse(
      `This e-mail has ${count(found)} attachments, over the limit of ${LIMITS.attachments}. Save them and add those.`,
    ),
  tooComplex: () => refuse(`This file has too many parts, or nests them too deeply, to be read. ${SPLIT_IT}`),
  tooLongToHear: () =>
    refuse(`This recording is over the limit of ${LIMITS.documentSeconds / 3_600} hours. ${SPLIT_IT}`),
  tooManyPixels: () =>
    refuse(
      `This picture is over the limit of ${LIMITS.picturePixels / 1e6} megapixels. Scale it down and add that.`,
    ),
  unpacksTooLarge: () =>
    refuse(`This file unpacks to more than the limit of ${megabytes(LIMITS.unpackedBytes)}. ${SPLIT_IT}`),
  tooSlow: (seconds: number) =>
    refuse(`Reading this file took more than the limit of ${seconds} s. ${SPLIT_IT}`),
  tooHungry: (cap: number) =>
    refuse(`Reading this file needs more than the limit of ${count(cap)} MB of memory. ${SPLIT_IT}`),
} satisfies Record<string, (...details: never[]) => UnreadableFileError>;
