import { open } from "node:fs/promises";
import { basename } from "node:path";
import { z } from "zod";
import type { StoredTensor } from "./onnx.js";

const LENGTH_BYTES = 8;
const MAX_HEADER_BYTES = 10_000_000;
/** A model with a task head keeps its encoder under the family's name; one without does not. */
const FAMILY_PREFIX = /^(bert|deberta)\./;

const floatTensorSchema = z.object({
  dtype: z.literal("F32"),
  shape: z.array(z.int()),
  data_offsets: z.tuple([z.int(), z.int()]),
});

/** Where each tensor of 32-bit floats lies in a safetensors file. Only its header is read. */
export async function locateWeights(path: string): Promise<Map<string, StoredTensor>> {
  const header = await readHeader(path);
  const weights = new Map<string, StoredTensor>();
  for (const [name, entry] of Object.entries(JSON.parse(header.toString()))) {
    const tensor = floatTensorSchema.safeParse(entry).data;
    if (!tensor) continue;
    const [start, end] = tensor.data_offsets;
    const place = { file: basename(path), offset: LENGTH_BYTES + header.length + start, length: end - start };
    weights.set(name.replace(FAMILY_PREFIX, ""), { ...place, shape: tensor.shape });
  }
  return weights;
}

async function readHeader(path: string): Promise<Buffer> {
  const file = await open(path);
  try {
    const length = (await file.read(Buffer.alloc(LENGTH_BYTES))).buffer.readBigUInt64LE();
    if (length > MAX_HEADER_BYTES) throw new Error("its weights are not a safetensors file");
    return (await file.read(Buffer.alloc(Number(length)))).buffer;
  } finally {
    await file.close();
  }
}
