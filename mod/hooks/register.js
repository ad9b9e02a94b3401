// Draws the bar above the prompt in the apps that have no status line.
//
// An app asks for the band, and gets the newest bar at once. If that is out of date, slotline is
// asked in the background, and the app is then told to ask again. So nothing runs for a terminal,
// or for an app that has gone.
import { payload } from "./payload.js";
import { askSlotline } from "./slotline.js";

const REFRESH_S = 10;

const current = new Map(); // By width: the bars that were begun since the session last changed.
let newest = null;
let isAsking = false;
let timer;

function outdate($) {
  if (!current.size) return;
  current.clear();
  $.ui.invalidate("ui.render");
}

async function refresh($, width) {
  isAsking = true;
  current.set(width, newest);
  const answer = await payload($)
    .then((session) => askSlotline($, session, width))
    .catch(() => null);
  newest = answer?.tree;
  if (current.has(width)) current.set(width, newest);
  isAsking = false;
  const seconds = answer?.refresh_s >= 1 ? answer.refresh_s : REFRESH_S;
  timer?.cancel();
  timer = $.clock.after(1000 * seconds, () => outdate($));
  $.ui.invalidate("ui.render");
}

export function register(on) {
  on("session.measure", ($, e, next) => {
    outdate($);
    return next(e);
  });
  on("session.state", ($, e, next) => {
    outdate($);
    return next(e);
  });
  on("ui.render", { component: "AbovePrompt", surface: ["desktop", "vscode"] }, ($, e, next) => {
    const { bodyColumns: width, hasSurvey, isCollapsed } = e.props;
    if (hasSurvey) return next(e);
    if (!current.has(width) && !isAsking && !isCollapsed) refresh($, width);
    return current.get(width) ?? newest ?? next(e);
  });
}
