// npm run bench:documents -- [folder of samples] [--large] [--json]
import { randomBytes } from "node:crypto";
import { parseArgs } from "node:util";
import { buildPdf, densePdf, type PdfPage } from "../../test/support/files.js";
import startServers from "../../test/support/global-setup.js";
import { startStack } from "../../test/support/stack.js";
import { measureUpload } from "./measure.js";
import { measureRows } from "./rows.js";
import { checkSamples } from "./samples.js";

const { values: flags, positionals } = parseArgs({
  options: { json: { type: "boolean" }, large: { type: "boolean" } },
  allowPositionals: true,
});
const [folder] = positionals;

/** Heavy as real files are: with pictures, here one of 1 MB on each page. */
function illustratedPdf(pages: number) {
  const page: PdfPage = (pdf) => {
    const size = { Width: 1_024, Height: 1_024, BitsPerComponent: 8, ColorSpace: "DeviceGray" };
    const picture = pdf.ref({ Type: "XObject", Subtype: "Image", ...size });
    picture.end(randomBytes(1_024 * 1_024));
    Object.assign(pdf.page.xobjects, { Picture: picture });
    pdf
      .text("The survey of the harbour goes on. ".repeat(40))
      .addContent("q 400 0 0 400 72 300 cm /Picture Do Q");
  };
  return buildPdf(Array(pages).fill(page), { compress: false });
}

async function measureUploads() {
  const files = { "20-pages.pdf": await densePdf(20), "200-pages.pdf": await densePdf(200) };
  const large = flags.large && {
    "2000-pages.pdf": await densePdf(2_000),
    "50-mb.pdf": await illustratedPdf(50),
  };
  const stack = await startStack();
  try {
    await stack.client.conversation("bench", "warm-up").addDocument("note.txt", Buffer.from("A note."));
    const uploads = [];
    for (const [name, bytes] of Object.entries({ ...files, ...large })) {
      const upload = await measureUpload(stack.client.conversation("bench", name), name, bytes);
      console.error(`${name}: ready in ${upload.seconds} s, with ${upload.peakMegabytes} MB`);
      uploads.push(upload);
    }
    return {
      uploads,
      sheet: flags.large ? await measureRows(stack.client.conversation("bench", "rows")) : undefined,
    };
  } finally {
    await stack.stop();
  }
}

const samples = folder ? await checkSamples(folder) : undefined;
const stopServers = await startServers();
const { uploads, sheet } = await measureUploads().finally(stopServers);
if (flags.json) {
  console.log(JSON.stringify({ uploads, sheet, samples }));
} else {
  console.table(uploads);
  if (sheet) console.table([sheet]);
  if (samples)
    console.log(`${samples.right} of ${samples.files} samples were read as expected.`, ...samples.wrong);
}
if (samples?.wrong.length) process.exitCode = 1;
