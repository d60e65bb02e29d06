import { stateQuery } from "../../workflows/definitions.js";
import { withKeylessCluster } from "./keyless.js";
import { growth, median } from "./measures.js";

/** Turns are compared in stretches of this length: about two runs of the workflow. */
const STRETCH = 50;
const FIRST_WARM_TURN = 10;
const PLACES = 100;

/** One conversation that goes on and on, about one document. */
export function long(turns = 1_000) {
  return withKeylessCluster(async ({ client }, temporal) => {
    const talk = client.conversation("ada", "long");
    const facts = Array.from({ length: PLACES }, (_, n) => `Beacon${n} was designed in ${1900 + n}.`);
    await talk.addDocument("beacons.txt", new TextEncoder().encode(facts.join("\n\n")));
    const workflow = temporal.client.workflow.getHandle((await talk.state()).id);

    const samples: { ms: number; events: number; historyBytes: number; stateBytes: number }[] = [];
    const breaches: string[] = [];
    for (let turn = 1; turn <= turns; turn++) {
      const began = performance.now();
      const { status, error } = await talk.ask(`When was Beacon${turn % PLACES} designed?`);
      const ms = performance.now() - began;
      if (status !== "done") breaches.push(`Turn ${turn} is ${status}: ${error}`);
      const { historyLength: events, historySize: historyBytes = Number.NaN } = await workflow.describe();
      samples.push({
        ms,
        events,
        historyBytes,
        stateBytes: JSON.stringify(await workflow.query(stateQuery)).length,
      });
      if (turn % 100 === 0) console.error(`Turn ${turn} of ${turns}`);
    }

    const [early, late] = [samples.slice(FIRST_WARM_TURN - 1), samples.slice(-STRETCH)].map((stretch) => {
      const of = (name: keyof (typeof samples)[0]) => stretch.slice(0, STRETCH).map((sample) => sample[name]);
      return {
        medianMs: median(of("ms")),
        mostEvents: Math.max(...of("events")),
        mostHistoryBytes: Math.max(...of("historyBytes")),
        mostStateBytes: Math.max(...of("stateBytes")),
      };
    });
    for (const name of Object.keys(early)) breaches.push(...growth(name, early[name], late[name], 1.5));
    return { turns, early, late, breaches };
  });
}
