import { createRequire } from "node:module";

const RUNTIME = ["onnxruntime-node", "@huggingface/tokenizers"];
/** Only Whisper needs it. */
const TRANSFORMERS = "@huggingface/transformers";
/** The runtime's install script only adds CUDA libraries. */
const INSTALL = `npm install --ignore-scripts ${RUNTIME.join(" ")} ${TRANSFORMERS}`;

/** Why a model cannot run here, or null if it can. Nothing is loaded to find out. */
export function runtimeProblem(isWhisper: boolean): string | null {
  if (!RUNTIME.every(isInstalled) || (isWhisper && !isInstalled(TRANSFORMERS))) {
    return `The runtime for local models is not installed. Add it with \`${INSTALL}\` (and -g, if Soundcheck was installed so).`;
  }
  const system = `${process.platform}/${process.arch}`;
  if (isInstalled(`onnxruntime-node/bin/napi-v6/${system}/onnxruntime_binding.node`)) return null;
  return `The installed onnxruntime-node has no build for ${system}.`;
}

function isInstalled(name: string): boolean {
  try {
    createRequire(import.meta.url).resolve(name);
    return true;
  } catch {
    return false;
  }
}
