import "./providers.css";
import type { VNode } from "preact";
import type { ProvidersInfo } from "../../lib/contract/status.js";
import { status } from "../state/session.js";

const ROLES: [keyof ProvidersInfo, string][] = [
  ["model", "Writing"],
  ["search", "Searching"],
  ["checker", "Checking"],
  ["speech", "Speaking"],
  ["transcription", "Hearing you"],
  ["embeddings", "Finding passages"],
];

/** What does each job on this server, and what would do it better. */
export function Providers(): VNode | null {
  const providers = status.value?.providers;
  if (!providers) return null;
  return (
    <section class="providers">
      <h2 class="label">How this server is set up</h2>
      <dl>
        {ROLES.map(([role, title]) => (
          <div key={role}>
            <dt>{title}</dt>
            <dd>{providers[role].detail}</dd>
            {providers[role].hint && <dd class="hint">{providers[role].hint}</dd>}
          </div>
        ))}
      </dl>
    </section>
  );
}
