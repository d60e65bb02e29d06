import { defaultPayloadConverter, type Payload, type WorkflowInterceptors } from "@temporalio/workflow";

/**
 * The SDK fails a workflow task, for ever, on a signal that it cannot decode. Such a signal is
 * handed on with no input instead, and is then refused like any other that holds no question.
 */
export function interceptors(): WorkflowInterceptors {
  return {
    internals: [
      {
        activate(input, next) {
          for (const { signalWorkflow: signal } of input.activation.jobs ?? []) {
            if (signal?.input?.some(isUnreadable)) signal.input = [];
            // It does the same with a name that it has reserved.
            if (signal?.signalName?.startsWith("__"))
              signal.signalName = signal.signalName.replace(/^_+/, "");
          }
          next(input);
        },
      },
    ],
  };
}

function isUnreadable(payload: Payload): boolean {
  try {
    defaultPayloadConverter.fromPayload(payload);
    return false;
  } catch {
    return true;
  }
}
