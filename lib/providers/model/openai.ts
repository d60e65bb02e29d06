import type { ProviderInfo } from "../../contract/status.js";
import { nameOf, patientClient } from "../vendors/openai-client.js";
import { isOpenAiItself, OPENAI_DEFAULTS } from "../vendors/openai-defaults.js";
import type { Patience } from "./deadlines.js";
import type { Dialect } from "./dialect.js";
import { Generation, type ServedModel } from "./generation.js";
import type { Model } from "./model.js";

export interface OpenAiModelOptions {
  baseUrl?: string;
  apiKey?: string;
  model?: string;
  validatorModel?: string;
  api?: Dialect["api"];
  effort?: Dialect["effort"];
  contextTokens: number;
  patience: Patience;
}

export function openAiModel(options: OpenAiModelOptions): Model {
  const {
    baseUrl = OPENAI_DEFAULTS.baseUrl,
    apiKey,
    model = OPENAI_DEFAULTS.model,
    validatorModel = model,
  } = options;
  const client = patientClient({ baseUrl, apiKey });
  const serve = (name: string, setting: string): ServedModel => ({
    name,
    client,
    endpoint: {
      baseUrl,
      apiKey,
      settings: { url: "OPENAI_BASE_URL", key: "OPENAI_API_KEY", model: setting },
    },
    dialect: firstDialect(baseUrl, options),
    contextTokens: options.contextTokens,
  });
  const researcher = serve(model, "OPENAI_MODEL");
  const validator = validatorModel === model ? researcher : serve(validatorModel, "VALIDATOR_MODEL");
  return {
    info: describe(researcher, validator, options),
    get contextTokens(): number {
      return Math.min(researcher.contextTokens, validator.contextTokens);
    },
    generate: async (request) =>
      new Generation({ researcher, validator }[request.role], request, options.patience).run(),
  };
}

function firstDialect(
  baseUrl: string,
  { api, effort = OPENAI_DEFAULTS.reasoningEffort }: OpenAiModelOptions,
): Dialect {
  return {
    // Compatible servers enforce a schema in chat completions. Some ignore it in their Responses API.
    api: api ?? (isOpenAiItself(baseUrl) ? "responses" : "chat"),
    maySwitchApi: !api,
    format: "json_schema",
    effort,
    omitted: isOpenAiItself(baseUrl) || api === "responses" ? [] : ["prompt_cache_options"],
    thinks: effort !== "none",
  };
}

function describe(
  researcher: ServedModel,
  validator: ServedModel,
  { model }: OpenAiModelOptions,
): ProviderInfo {
  const work =
    researcher === validator
      ? researcher.name
      : `${researcher.name} to research and ${validator.name} to validate`;
  const guessed = !model && !isOpenAiItself(researcher.endpoint.baseUrl);
  return {
    name: "openai",
    detail: `${nameOf(researcher.endpoint)} is asked for ${work}.`,
    ...(guessed && { hint: "Set OPENAI_MODEL to the name of your server's model." }),
  };
}
