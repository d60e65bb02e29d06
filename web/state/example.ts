import report from "../../examples/harbour-bridge.md?raw";
import { player } from "../player/player.js";
import { openOrBegin } from "./open.js";

export const EXAMPLE_QUESTION = "How much did the Larkmouth Harbour Bridge cost?";

/** Asks about a report that ships with the page, so it needs no key and no network. */
export async function tryExample(): Promise<void> {
  const workspace = openOrBegin("Harbour bridge");
  player.makeWay();
  workspace.chosen.value = { scope: "documents" };
  if (await workspace.shelf.add(new File([report], "harbour-bridge.md")))
    await workspace.ask(EXAMPLE_QUESTION);
}
