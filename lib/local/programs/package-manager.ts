import { createInterface } from "node:readline/promises";
import { run } from "../system/run.js";
import { isRoot } from "../system/user.js";
import { oneInstallerAtATime, type Report } from "./cache.js";
import { findProgram } from "./find.js";

/** What each package manager calls a program, if it has it. */
export interface SystemPackage {
  brew: string;
  apt?: string;
  dnf?: string;
}

/** The command that installs a package on this machine. */
export function installCommand({ brew, apt, dnf }: SystemPackage): string | undefined {
  const sudo = isRoot ? "" : "sudo ";
  // Homebrew refuses to run as root.
  const homebrew = isRoot ? undefined : findProgram("brew");
  if (homebrew) return `${homebrew} install ${brew}`;
  if (apt && findProgram("apt-get")) return `${sudo}apt-get update && ${sudo}apt-get install -y ${apt}`;
  if (dnf && findProgram("dnf")) return `${sudo}dnf install -y ${dnf}`;
  return undefined;
}

/** Installs a package for the whole system, if someone is at the terminal and agrees. */
export async function offerToInstall(names: SystemPackage, report: Report): Promise<void> {
  const command = installCommand(names);
  if (!command || !process.stdin.isTTY || !process.stderr.isTTY) return;
  await oneInstallerAtATime("system", async () => {
    if (!(await agrees(`Soundcheck needs a program. Run \`${command}\`? [y/N] `))) return;
    await run("/bin/sh", ["-c", command], { stdio: ["inherit", process.stderr, "inherit"] }).catch(() =>
      report(`\`${command}\` failed.`),
    );
  });
}

async function agrees(question: string): Promise<boolean> {
  // Without `terminal`, Ctrl-C stays a signal to the whole program.
  const answers = createInterface({ input: process.stdin, terminal: false });
  process.stderr.write(question);
  try {
    for await (const answer of answers) return /^y(es)?$/i.test(answer.trim());
    return false;
  } finally {
    answers.close();
  }
}
