import { buffer } from "node:stream/consumers";
import { crc32, deflateSync } from "node:zlib";
import { strToU8, type Zippable, zipSync } from "fflate";
import PDFDocument from "pdfkit";

/** A page's text, or a function that draws it. Pages are 612 by 792 points. */
export type PdfPage = string | ((pdf: PDFKit.PDFDocument) => void);

export function buildPdf(pages: PdfPage[], options: PDFKit.PDFDocumentOptions = {}): Promise<Buffer> {
  const pdf = new PDFDocument({ autoFirstPage: false, info: { CreationDate: new Date(0) }, ...options });
  for (const page of pages) {
    pdf.addPage().fontSize(10);
    if (typeof page === "string") pdf.text(page);
    else page(pdf);
  }
  pdf.end();
  return buffer(pdf);
}

/** Fills the page with a picture, as a scanner does. */
export function scannedPage(pdf: PDFKit.PDFDocument): void {
  pdf.image(buildPng(), 0, 0, { width: 612, height: 792 });
}

/** Pages of about 4,800 characters each, in varied made-up words, under a running header. */
export function densePdf(pages: number): Promise<Buffer> {
  const nextWord = wordSource();
  const line = () => Array.from({ length: 15 }, nextWord).join(" ");
  return buildPdf(
    Array.from({ length: pages }, (_, index) => (pdf) => {
      pdf.text(`Survey of the harbour, page ${index + 1}`, 50, 30, { lineBreak: false });
      for (let row = 0; row < 48; row++) {
        const text = row % 2 === 0 ? `The ${line()}` : `${line()}.`;
        pdf.text(text, 50, 72 + row * 12 + Math.floor(row / 8) * 10, { lineBreak: false });
      }
    }),
  );
}

/** Repeatable words from a vocabulary of 20,000, a few of them common and most of them rare. */
function wordSource(): () => string {
  const syllables = [..."bdfgklmnprst"].flatMap((consonant) =>
    [..."aeiou"].map((vowel) => consonant + vowel),
  );
  let state = 1;
  return () => {
    state = (state * 48_271) % 2_147_483_647;
    const rank = Math.floor(20_000 ** (state / 2_147_483_647));
    const digits = [rank % 60, Math.floor(rank / 60) % 60, ...(rank > 30 ? [Math.floor(rank / 3_600)] : [])];
    return digits.map((digit) => syllables[digit]).join("");
  };
}

/** One grey pixel. */
export function buildPng(): Buffer {
  const chunk = (type: string, data: Buffer) => {
    const framed = Buffer.concat([Buffer.alloc(4), Buffer.from(type), data, Buffer.alloc(4)]);
    framed.writeUInt32BE(data.length);
    framed.writeUInt32BE(crc32(framed.subarray(4, -4)), framed.length - 4);
    return framed;
  };
  return Buffer.concat([
    Buffer.from("\x89PNG\r\n\x1a\n", "latin1"),
    chunk("IHDR", Buffer.from([0, 0, 0, 1, 0, 0, 0, 1, 8, 0, 0, 0, 0])),
    chunk("IDAT", deflateSync(Buffer.from([0, 128]))),
    chunk("IEND", Buffer.alloc(0)),
  ]);
}

const NAMESPACES = [
  'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"',
  'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"',
  'xmlns:v="urn:schemas-microsoft-com:vml"',
].join(" ");

const HEADING_STYLE =
  '<w:style w:type="paragraph" w:styleId="Heading1"><w:name w:val="heading 1"/></w:style>';

export function wordRun(text: string): string {
  return `<w:r><w:t xml:space="preserve">${text}</w:t></w:r>`;
}

export function wordParagraph(text: string, style?: string): string {
  return `<w:p>${style ? `<w:pPr><w:pStyle w:val="${style}"/></w:pPr>` : ""}${wordRun(text)}</w:p>`;
}

/** A DOCX around some WordprocessingML. `parts` are further ones by name, such as `footnotes`. */
export function buildDocx(body: string, parts: Record<string, string> = {}): Buffer {
  const entries = Object.entries({
    document: `<w:body>${body}</w:body>`,
    styles: HEADING_STYLE,
    ...parts,
  }).map(([name, xml]) => [`word/${name}.xml`, `<w:${name} ${NAMESPACES}>${xml}</w:${name}>`]);
  return buildZip(Object.fromEntries(entries));
}

const ODF_NAMESPACES = Object.entries({
  office: "office",
  style: "style",
  text: "text",
  table: "table",
  fo: "xsl-fo-compatible",
})
  .map(([prefix, name]) => `xmlns:${prefix}="urn:oasis:names:tc:opendocument:xmlns:${name}:1.0"`)
  .join(" ");

/** An ODT or ODS around its body. `styles` are its automatic ones, and other parts go by their names. */
export function buildOpenDocument(
  kind: "text" | "spreadsheet",
  body: string,
  { styles = "", ...parts }: Record<string, string> = {},
): Buffer {
  return buildZip({
    mimetype: `application/vnd.oasis.opendocument.${kind}`,
    "content.xml": `<office:document-content ${ODF_NAMESPACES}><office:automatic-styles>${styles}</office:automatic-styles>
      <office:body><office:${kind}>${body}</office:${kind}></office:body></office:document-content>`,
    ...parts,
  });
}

export function buildZip(entries: Record<string, string>): Buffer {
  const files: Zippable = Object.fromEntries(
    Object.entries(entries).map(([name, text]) => [name, strToU8(text)]),
  );
  return Buffer.from(zipSync(files, { mtime: "2020-01-01" }));
}

/** The start of Office's older container, with one stream's name in its directory. */
export function buildOfficeContainer(stream: string): Buffer {
  const signature = Buffer.from("d0cf11e0a1b11ae1", "hex");
  return Buffer.concat([signature, Buffer.alloc(1_016), Buffer.from(stream, "utf16le"), Buffer.alloc(500)]);
}
