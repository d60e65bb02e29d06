import "./gate.css";
import type { VNode } from "preact";
import { admitted, needsToken, statusProblem } from "../state/session.js";
import { Failure } from "../ui/notice.js";
import { Brand } from "./brand.js";
import { Layout } from "./layout.js";
import { SignIn } from "./sign-in.js";

export function App(): VNode | null {
  if (admitted.value) return <Layout />;
  if (!needsToken.value && !statusProblem.value) return null;
  return (
    <main class="gate">
      <h1>
        <Brand />
      </h1>
      {needsToken.value ? <SignIn /> : <Failure error={statusProblem.value} />}
    </main>
  );
}
