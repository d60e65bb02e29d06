import { Command } from "commander";
import type { Finding } from "../doctor/finding.js";
import { type JsonFlag, jsonOption } from "../options.js";
import type { Look, Style } from "../terminal/look.js";
import { show } from "../terminal/screen.js";
import { spinning } from "../terminal/spinner.js";

const MARKS: Record<Finding["state"], { sign: string; style: Style }> = {
  ok: { sign: "✓", style: "green" },
  note: { sign: "•", style: "yellow" },
  failed: { sign: "✗", style: "red" },
};

export function doctorCommand(): Command {
  return new Command("doctor")
    .description("try each server and provider, and say how to fix what fails")
    .addOption(jsonOption())
    .action(doctor);
}

async function doctor(flags: JsonFlag): Promise<void> {
  const checks = await spinning("Trying each server and provider…", async () => {
    const { examine } = await import("../doctor/examine.js");
    return examine();
  });
  const failed = checks.filter(({ state }) => state === "failed").map(({ name }) => name);
  show({ ok: failed.length === 0, checks }, findingsView, flags);
  if (failed.length > 0) throw new Error(`To fix: ${failed.join(", ")}.`);
}

function findingsView({ checks }: { checks: Finding[] }, look: Look): string[] {
  return checks.flatMap(({ name, state, detail }) => {
    const { sign, style } = MARKS[state];
    return look.wrap(detail, `${look.paint(style, sign)} ${look.paint("bold", name.padEnd(12))}`);
  });
}
