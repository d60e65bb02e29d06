import type { TargetedSubmitEvent, VNode } from "preact";
import { signIn } from "../state/session.js";
import { Button } from "../ui/button.js";
import { Failure } from "../ui/notice.js";
import { useAction } from "../ui/use-action.js";

export function SignIn(): VNode {
  const { busy, error, run } = useAction();
  const submit = (event: TargetedSubmitEvent<HTMLFormElement>): void => {
    event.preventDefault();
    const token = String(new FormData(event.currentTarget).get("token")).trim();
    void run(() => signIn(token));
  };
  return (
    <form class="stack" onSubmit={submit}>
      <label class="field">
        Access token
        <input name="token" type="password" autocomplete="current-password" required />
      </label>
      <Failure error={error} />
      <Button type="submit" look="primary" unavailable={busy}>
        Sign in
      </Button>
      <p class="hint">
        Whoever runs this server makes one with <code>soundcheck token create --user NAME</code>. It stays in
        this browser until you sign out.
      </p>
    </form>
  );
}
