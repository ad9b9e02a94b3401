// slotline's bar in pi. `slotline on pi` wrote this file, and `slotline off pi` deletes it.
// Once it has been edited, slotline neither updates nor deletes it.
//
// It gives the session's facts to the command below, and draws the rows that come back.
import { execFile } from "node:child_process";
import { homedir } from "node:os";

const SLOT = {"command": ["slotline", "render", "pi"]};
// include renderer_limits.js
// The bar is drawn again at these, and at those that are tracked.
const EVENTS = ["message_end", "model_select", "thinking_level_select", "session_tree", "session_info_changed"];

function totalsOf(entries) {
  const usage = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };
  let cost = 0;
  for (const entry of entries) {
    const used = entry.message?.usage ?? entry.usage ?? {};
    for (const key in usage) usage[key] += used[key] ?? 0;
    cost += used.cost?.total ?? 0;
  }
  return { usage, cost_usd: cost };
}

// A resumed or forked session comes with entries that were paid for before.
function inheritance(ctx) {
  const { usage, cost_usd } = totalsOf(ctx.sessionManager.getEntries());
  const tokens = Object.values(usage).reduce((sum, one) => sum + one);
  return { inherited: { cost_usd, tokens }, tally: `${process.pid} ${Date.now()}` };
}

function facts(pi, ctx, version) {
  const session = ctx.sessionManager, entries = session.getEntries();
  return {
    version,
    session_id: session.getSessionId(),
    session_name: session.getSessionName(),
    cwd: ctx.cwd,
    model: ctx.model && { id: ctx.model.id, name: ctx.model.name, provider: ctx.model.provider },
    thinking: pi.getThinkingLevel(),
    context: ctx.getContextUsage(),
    compaction: pi.getSettings ? pi.getSettings().compaction : false,
    ...totalsOf(entries),
    ...quietly(() => activityOf(entries, ctx.isIdle())),
  };
}

// include activity.js

// include pi_activity.js

// include renderer.js

// An error that nothing catches would end pi.
function quietly(action) {
  try {
    return action();
  } catch {}
}

// The bar takes the place of pi's own footer, but only while it has rows. If another extension has
// set a footer, the bar is a widget above that one.
function attach(pi, ctx, { truncateToWidth, FooterComponent, VERSION }) {
  let tui, rows = [], width = 0, isFooter = false;
  const atStart = inheritance(ctx);
  const { refresh, stop } = renderer(() => ({ ...facts(pi, ctx, VERSION), ...atStart, width }), show);

  function fitted(lines, room) {
    if (room !== width) refresh();
    width = room;
    // The rows may be from a wider terminal, and one that is too wide crashes pi.
    return lines.map((line) => truncateToWidth(line, room));
  }

  function footer(_tui, _theme, data) {
    isFooter = true;
    const unwatch = data.onBranchChange(refresh);
    return {
      render(room) {
        // Whoever has the footer must draw the other extensions' status texts.
        const statuses = [...data.getExtensionStatuses().values()].join(" ").replace(/[\r\n\t]/g, " ");
        return fitted(statuses ? [...rows, statuses] : rows, room);
      },
      invalidate() {},
      dispose() {
        isFooter = false;
        unwatch();
      },
    };
  }

  function showsOwnFooter() {
    const parts = tui.children.flatMap((part) => [part, ...(part.children ?? [])]);
    return parts.some((part) => part instanceof FooterComponent);
  }

  function show(newRows) {
    rows = newRows;
    if (isFooter && !rows.length) ctx.ui.setFooter(undefined);
    else if (!isFooter && rows.length && quietly(showsOwnFooter)) ctx.ui.setFooter(footer);
    tui.requestRender();
  }

  function widget(screen) {
    tui = screen;
    // pi disposes of it at /new and /reload, after which `ctx` must not be touched.
    return { render: (room) => fitted(isFooter ? [] : rows, room), invalidate() {}, dispose: stop };
  }

  ctx.ui.setWidget("slotline", widget, { placement: "belowEditor" });
  return refresh;
}

export default async function (pi) {
  // pi's packages were renamed, and an import that fails would stop it from starting.
  const load = (name) =>
    import(`@earendil-works/${name}`).catch(() => import(`@mariozechner/${name}`)).catch(() => ({}));
  const { truncateToWidth } = await load("pi-tui");
  const { FooterComponent, VERSION } = await load("pi-coding-agent");
  if (!truncateToWidth) return;

  let refresh;
  // It returns nothing, since pi would act on what a handler returns.
  function follow(event) {
    quietly(() => track(event));
    refresh?.();
  }
  for (const name of [...EVENTS, ...TRACKED]) quietly(() => pi.on(name, follow));
  pi.on("session_start", (_event, ctx) => {
    if (!ctx.hasUI || (ctx.mode ?? "tui") !== "tui") return;
    refresh = quietly(() => attach(pi, ctx, { truncateToWidth, FooterComponent, VERSION }));
  });
}
