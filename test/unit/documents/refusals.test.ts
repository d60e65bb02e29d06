import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { LIMITS } from "../../../lib/contract/limits.js";
import { UnreadableFileError } from "../../../lib/documents/reader.js";
import {
  buildDocx,
  buildOfficeContainer,
  buildOpenDocument,
  buildPdf,
  buildPng,
  buildZip,
  scannedPage,
  wordParagraph,
} from "../../support/files.js";
import { read } from "./read.js";

const noiseOf = (bytes: number) => createHash("shake256", { outputLength: Math.ceil(bytes) }).digest();
const noise = noiseOf(2_000);
const docx = buildDocx(wordParagraph("Text."));
const firstHalf = (bytes: Buffer) => bytes.subarray(0, bytes.length / 2);

const ATTACHMENT = "--b\nContent-Disposition: attachment\n\nText.\n";
const REPEATED_CELLS = `<table:table><table:table-row table:number-rows-repeated="1000000">
  <table:table-cell table:number-columns-repeated="1000"><text:p>1</text:p></table:table-cell></table:table-row></table:table>`;

function stampedScan(pdf: PDFKit.PDFDocument) {
  scannedPage(pdf);
  pdf.text("Scanned with a phone", 72, 760, { lineBreak: false });
}

/** Large enough for the size that it declares to be possible. */
function docxDeclaring(size: number) {
  const archive = buildDocx(wordParagraph(noiseOf(size / 800).toString("base64")));
  archive.writeUInt32LE(size, archive.indexOf("PK\x01\x02") + 24);
  return archive;
}

test.each<[string, string | Buffer | Promise<Buffer>, RegExp]>([
  ["locked.pdf", buildPdf(["Secret."], { userPassword: "open" }), /password\. Save a copy/],
  ["locked.docx", buildOfficeContainer("EncryptedPackage"), /password\. Save a copy/],
  ["scan.pdf", buildPdf([scannedPage]), /OCR found no text/],
  ["stamped.pdf", buildPdf([stampedScan, stampedScan]), /OCR found no text/],
  ["book.pdf", buildPdf(Array(LIMITS.ocrPages + 1).fill(scannedPage)), /101 pages.*100 for OCR/],
  ["old.doc", buildOfficeContainer("WordDocument"), /old Word.*Save it as \.docx/],
  ["renamed.docx", buildOfficeContainer("WordDocument"), /old Word.*Save it as \.docx/],
  ["old.xls", buildOfficeContainer("Workbook"), /spreadsheet.*Save it as \.xlsx/],
  ["mail.msg", buildOfficeContainer("__substg1"), /Outlook.*\.eml/],
  [
    "slides.odp",
    buildZip({ mimetype: "application/vnd.oasis.opendocument.presentation" }),
    /presentation.*\.pptx/,
  ],
  ["flat.xml", '<?xml version="1.0"?><office:document a="b"/>', /flat XML/],
  ["sheet.xlsx", buildZip({ "xl/workbook.xml": "<workbook" }), /XLSX file is damaged/],
  ["slides.pptx", buildZip({ "ppt/presentation.xml": "<presentation" }), /PPTX file is damaged/],
  [
    "locked.odt",
    buildOpenDocument("text", "", { "META-INF/manifest.xml": "<manifest:encryption-data/>" }),
    /password/,
  ],
  [
    "many.xlsx",
    buildZip({ "xl/workbook.xml": "", "xl/worksheets/a.xml": "</c>".repeat(2_000_001) }),
    /2,000,000 cells/,
  ],
  ["many.ods", buildOpenDocument("spreadsheet", REPEATED_CELLS), /2,000,000 cells/],
  ["words.srt", "No times here.", /captions file is damaged/],
  ["secret.eml", "Content-Type: application/pkcs7-mime\n\nabcd", /e-mail is encrypted/],
  [
    "many.eml",
    `Content-Type: multipart/mixed; boundary=b\n\n${ATTACHMENT.repeat(101)}--b--`,
    /101 attachments/,
  ],
  ["photo.pdf", buildPng(), /OCR found no text/],
  ["all.zip", buildZip({ "a.txt": "Text." }), /archive.*Unpack/],
  ["backup.zip", buildZip({ "password/documents.txt": "Text." }), /archive.*Unpack/],
  ["noise", noise, /is binary/],
  ["noise.txt", noise, /is binary/],
  ["zeros.txt", Buffer.alloc(100), /is binary/],
  ["empty.pdf", "", /empty/],
  ["blank.txt", "\uFEFF \r\n", /empty/],
  ["app.html", "<title>App</title><script>start()</script>", /empty/],
  ["blank.docx", buildDocx(""), /empty/],
  ["cut.pdf", buildPdf(["Text."]).then(firstHalf), /PDF file is damaged/],
  ["cut.docx", firstHalf(docx), /DOCX file is damaged/],
  ["noise.pdf", noise, /PDF file is damaged/],
  ["error.pdf", "Access denied", /not a valid \.pdf/],
  ["long.pdf", buildPdf(Array(LIMITS.documentPages + 1).fill(() => {})), /5,001 pages.*Split/],
  ["huge.docx", docxDeclaring(LIMITS.unpackedBytes + 1), /unpacks.*200 MB/],
])("%s is refused with its remedy", async (name, content, message) => {
  const reading = read(name, await content);
  await expect(reading).rejects.toThrow(message);
  await expect(reading).rejects.toBeInstanceOf(UnreadableFileError);
});
