import { DefaultFailureConverter } from "@temporalio/common";

/** Used with TEMPORAL_PAYLOAD_KEY. It moves a failure's message into a payload, where the codec encrypts it. */
export const failureConverter = new DefaultFailureConverter({ encodeCommonAttributes: true });
