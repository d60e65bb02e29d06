import { type InferenceSession, Tensor } from "onnxruntime-node";
import { floats, sequence } from "./runtime.js";

const PAST = "past_key_values";

export interface DecoderShape {
  d_model: number;
  decoder_attention_heads: number;
  vocab_size: number;
}

/** Whisper's decoder at work on one sound. It remembers its attention, so each new token costs one step. */
export class Decoding {
  readonly #pastNames: string[];
  readonly #past: Record<string, Tensor> = {};

  constructor(
    private readonly session: InferenceSession,
    private readonly shape: DecoderShape,
    private readonly heard: Tensor,
  ) {
    this.#pastNames = session.inputNames.filter((name) => name.startsWith(PAST));
  }

  /** Forgets the tokens so far, and gives the logits of the one after `prompt`. */
  begin(prompt: number[]): Promise<Float32Array> {
    const heads = this.shape.decoder_attention_heads;
    const nothing = new Tensor("float32", [], [1, heads, 0, this.shape.d_model / heads]);
    for (const name of this.#pastNames) this.#past[name] = nothing;
    return this.#step(prompt, false);
  }

  append(token: number): Promise<Float32Array> {
    return this.#step([token], true);
  }

  async #step(tokens: number[], continues: boolean): Promise<Float32Array> {
    const outputs = await this.session.run({
      input_ids: sequence(tokens),
      encoder_hidden_states: this.heard,
      use_cache_branch: new Tensor("bool", [continues]),
      ...this.#past,
    });
    for (const name of this.#pastNames) {
      const present = outputs[name.replace(PAST, "present")];
      // Attention to the sound is computed by the first step only.
      if (present && !(continues && name.includes(".encoder."))) this.#past[name] = present;
    }
    return floats(outputs, "logits").slice(-this.shape.vocab_size);
  }
}
