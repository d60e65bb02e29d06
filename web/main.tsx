import "./styles/index.css";
import { render } from "preact";
import { obeyMediaKeys, takeTurnsWithOtherTabs } from "./player/system.js";
import { App } from "./shell/app.js";
import { poll } from "./state/poll.js";
import { refreshStatus } from "./state/session.js";
import { keepFocus } from "./ui/keep-focus.js";

const STATUS_INTERVAL_MS = 5_000;

poll(refreshStatus, STATUS_INTERVAL_MS);
keepFocus();
obeyMediaKeys();
takeTurnsWithOtherTabs();
render(<App />, document.body);
