// Runs after a process died while it used a home's servers, and leaves them on its behalf.
import { SharedServer } from "./shared-server.js";

const [home = "", lease = ""] = process.argv.slice(2);

await Promise.allSettled([
  new SharedServer(home, "Temporal").leave(lease),
  new SharedServer(home, "Postgres").leave(lease),
]);
