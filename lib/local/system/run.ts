import { type SpawnOptions, spawn } from "node:child_process";
import { once } from "node:events";
import { basename } from "node:path";

/** Runs a program to its end and gives its output. A failure carries the last lines that it printed. */
export async function run(program: string, args: string[], options: SpawnOptions = {}): Promise<string> {
  const child = spawn(program, args, { stdio: ["ignore", "pipe", "pipe"], ...options });
  const output: Buffer[] = [];
  const complaints: Buffer[] = [];
  child.stdout?.on("data", (chunk: Buffer) => output.push(chunk));
  child.stderr?.on("data", (chunk: Buffer) => complaints.push(chunk));

  const abandon = (): boolean => child.kill();
  process.once("exit", abandon);
  const [code] = await once(child, "close").finally(() => process.off("exit", abandon));
  if (code === 0) return Buffer.concat(output).toString().trim();
  throw new Error(
    `${basename(program)} failed:\n${lastLines(Buffer.concat([...output, ...complaints]).toString())}`,
  );
}

export function lastLines(text: string): string {
  return text.trim().split("\n").slice(-8).join("\n");
}
