import { oneOf, text } from "../fields.js";

export const localModelFields = {
  LOCAL_MODELS: oneOf("download", "cached", "off"),
  MODELS_DIR: text,
};
