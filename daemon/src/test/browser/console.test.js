// The console in Chromium, against a real daemon and the simulator. Run it with .ci/browser.
// The scenarios share one process, so that they share one daemon and one browser.

import "./scenarios/incident.js";
import "./scenarios/overview.js";
import "./scenarios/session.js";
import "./scenarios/list.js";
import "./scenarios/trigger.js";
import "./scenarios/cancel.js";
import "./scenarios/admin.js";
