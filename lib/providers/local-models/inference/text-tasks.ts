import { z } from "zod";
import type { Runner, TextModelPaths } from "../tasks.js";
import { floats } from "./runtime.js";
import { MAX_TOKENS, TextModel } from "./text-model.js";

const labelsSchema = z.object({ id2label: z.record(z.string(), z.string()).default({}) });

/** The mean of a text's token vectors, at unit length. */
export async function loadEmbedding(paths: TextModelPaths): Promise<Runner<"embed">> {
  const model = await TextModel.open(paths);
  return async (text) => {
    const { outputs, tokenCount } = await model.read(model.tokenize(text));
    const states = floats(outputs, "last_hidden_state");
    const sum = new Float32Array(states.length / tokenCount);
    states.forEach((value, index) => {
      sum[index % sum.length] = (sum[index % sum.length] ?? 0) + value;
    });
    const length = Math.hypot(...sum);
    return sum.map((value) => value / length);
  };
}

export async function loadRanking(paths: TextModelPaths): Promise<Runner<"rank">> {
  const model = await TextModel.open(paths);
  return async ({ question, text }) => {
    const asked = model.tokenizeShort(question);
    const { outputs } = await model.read(asked, model.tokenize(text, MAX_TOKENS - asked.length));
    const [logit, ...others] = floats(outputs, "logits");
    if (logit === undefined || others.length > 0)
      throw new Error("it is not a reranker: it must give one score");
    return logit;
  };
}

export async function loadEntailment(paths: TextModelPaths): Promise<Runner<"entail">> {
  const model = await TextModel.open(paths);
  const entails = labelIndex(model.config, "entailment");
  const contradicts = labelIndex(model.config, "contradiction");
  const neutral = labelIndex(model.config, "neutral");
  return async ({ premise, claim }) => {
    const claimed = model.tokenizeShort(claim);
    const { outputs } = await model.read(model.tokenize(premise, MAX_TOKENS - claimed.length), claimed);
    const odds = Array.from(floats(outputs, "logits"), Math.exp);
    const total = odds.reduce((sum, value) => sum + value);
    const chanceOf = (label: number): number => (odds[label] ?? 0) / total;
    return { entails: chanceOf(entails), contradicts: chanceOf(contradicts), neutral: chanceOf(neutral) };
  };
}

function labelIndex(config: object, label: string): number {
  const found = Object.entries(labelsSchema.parse(config).id2label).find(
    ([, name]) => name.toLowerCase() === label,
  );
  if (!found) throw new Error(`it is not an entailment model: it has no label "${label}"`);
  return Number(found[0]);
}
