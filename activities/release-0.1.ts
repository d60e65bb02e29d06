import type { ActivityInterceptorsFactory } from "@temporalio/worker";
import type { Sql } from "../lib/store/database.js";
import { loadTurnFacts } from "../lib/store/turns/progress.js";
import { loadRounds } from "../lib/store/turns/rounds.js";
import { LateWriteError } from "../lib/store/turns/writer.js";

const TOOK_AN_ID = [
  "transcribe",
  "planQuestion",
  "searchWeb",
  "research",
  "validate",
  "findNews",
  "summarize",
];

/** Release 0.1.0 handed ids from step to step. For a turn that it began, the rest comes from the archive. */
export function oldTaskInterceptor(sql: Sql): ActivityInterceptorsFactory {
  return ({ info }) => ({
    inbound: {
      async execute(input, next) {
        const [task] = input.args;
        const { turn } = Object(task);
        const isOld = turn ? !turn.askedOn : TOOK_AN_ID.includes(info.activityType);
        return next(isOld ? { ...input, args: [await completed(sql, task)] } : input);
      },
    },
  });
}

async function completed(sql: Sql, given: unknown): Promise<object> {
  const task = typeof given === "string" ? { turnId: given } : Object(given);
  const turn = await loadTurnFacts(sql, task.turnId ?? task.turn.id);
  if (!turn) throw new LateWriteError("The turn is gone.");
  const rounds = await loadRounds(sql, turn.id);
  const earlier = rounds.filter(({ round }) => round < (task.round ?? Number.POSITIVE_INFINITY));
  return {
    ...task,
    turn,
    looks: task.looks ?? [],
    previous: earlier.at(-1) ?? null,
    validations: earlier.flatMap(({ validation }) => validation ?? []),
    draft: rounds.find(({ round }) => round === task.round)?.draft,
    kept: rounds.find(({ round }) => round === (task.keptRound ?? task.kept?.round)),
  };
}
