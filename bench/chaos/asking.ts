import type { ConversationClient } from "../../client/index.js";
import { backOff } from "../../client/retry.js";
import type { Asked } from "./record.js";
import { questionOn } from "./story.js";

/** A turn that takes longer than this is taken for lost. */
const PATIENCE_MS = 150_000;

/** Sends the questions in order, each twice as if its first reply were lost, and follows each to its end. */
export async function askInOrder(conversation: ConversationClient, subjects: number[]): Promise<Asked[]> {
  const following: Promise<Asked>[] = [];
  for (const subject of subjects) {
    const question = questionOn(subject);
    const submit = () => persistently(() => conversation.submit(question, { idempotencyKey: question }));
    const acceptedAs = [(await submit()).id, (await submit()).id];
    const { topic } = conversation.name;
    following.push(
      listen(conversation, acceptedAs[0]).then((heard) => ({ topic, subject, acceptedAs, heard })),
    );
  }
  return Promise.all(following);
}

async function persistently<Reply>(request: () => Promise<Reply>): Promise<Reply> {
  const giveUpAt = Date.now() + PATIENCE_MS;
  for (;;) {
    try {
      return await request();
    } catch (error) {
      await backOff(error, 0, giveUpAt, undefined);
    }
  }
}

async function listen(conversation: ConversationClient, turnId: string): Promise<Asked["heard"]> {
  const heard: Asked["heard"] = [];
  try {
    for await (const event of conversation.events(turnId, { signal: AbortSignal.timeout(PATIENCE_MS) })) {
      heard.push({ event, at: performance.now() });
    }
  } catch (error) {
    // The checks report a stream that has no end.
    console.error(`The events of turn ${turnId} broke off: ${error}`);
  }
  return heard;
}
