import { expect, test } from "vitest";
import { buildPdf, buildZip } from "../../support/files.js";
import { fixture, read, readFixture } from "./read.js";

const multipart = (type: string, ...parts: string[]) =>
  `Content-Type: multipart/${type}; boundary=${type}\r\n\r\n${parts.map((part) => `--${type}\r\n${part}\r\n`).join("")}--${type}--`;
const attached = (name: string, content: Buffer, type = "application/octet-stream") =>
  `Content-Type: ${type}\r\nContent-Disposition: attachment; filename="${name}"\r\nContent-Transfer-Encoding: base64\r\n\r\n${content.toString("base64")}`;

test("a message is decoded, whatever its file's name", async () => {
  expect(await readFixture("note.eml")).toContain("the budget for the café refit is 18,500 € in total.");
  expect((await read("note.txt", fixture("note.eml"))).sections[0].heading).toBe("Café refit");
});

test("a message in its own code page is read, with the date as it was written", async () => {
  const message =
    "Date: Mon, 4 Mar 2024 23:30:00 -0800\nContent-Type: text/plain; charset=windows-1250\n\nOp\xb3ata: 5 z\xb3.";
  expect((await read("a.eml", Buffer.from(message, "latin1"))).sections).toEqual([
    { text: "Date: Mon, 4 Mar 2024 23:30:00 -0800\n\nOpłata: 5 zł." },
  ]);
});

test("attachments are cited by name and place, and one that cannot be read is a warning", async () => {
  const forwarded = multipart("digest", attached("tolls.csv", Buffer.from("Road,Toll\nNorth,4")));
  const logo =
    "Content-Type: image/png\r\nContent-ID: <logo>\r\nContent-Disposition: inline\r\n\r\nnot a picture";
  const body = multipart(
    "alternative",
    "Content-Type: text/plain\r\n\r\nPay in 3060 days.",
    multipart("related", "Content-Type: text/html\r\n\r\n<p>Pay in <s>30</s>60 days.", logo),
  );
  const message = `Subject: Terms\r\n${multipart(
    "mixed",
    body,
    attached("offer.pdf", await buildPdf(["It costs 640."])),
    attached("all.zip", buildZip({ "a.txt": "Text." })),
    attached("old.eml", Buffer.from(forwarded), "message/rfc822"),
  )}`;
  expect(await read("a.eml", message)).toEqual({
    sections: [
      { heading: "Terms", text: "Pay in 60 days." },
      { attachment: "offer.pdf", page: 1, text: "It costs 640." },
      {
        attachment: "old.eml / tolls.csv",
        rows: { first: 2, last: 2 },
        text: "| Road | Toll |\n| --- | --- |\n| North | 4 |",
      },
    ],
    pages: null,
    warnings: [expect.stringMatching(/^Attachment all.zip was not read.*Unpack it/)],
  });
});

test("each message of a mailbox is read", async () => {
  const message = (subject: string) =>
    `From a@example.org Mon Mar  4 10:00:00 2024\nSubject: ${subject}\n${multipart("mixed", `\r\nOn ${subject}.`)}\n\n`;
  expect((await read("all.mbox", message("rent") + message("tolls"))).sections).toEqual([
    { heading: "rent", text: "On rent." },
    { heading: "tolls", text: "On tolls." },
  ]);
});
