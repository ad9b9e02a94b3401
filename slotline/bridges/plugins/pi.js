// slotline's bar in pi. `slotline on pi` wrote this file, and `slotline off pi` deletes it.
// Once it has been edited, slotline neither updates nor deletes it.
//
// It gives the session's facts to the command below, and draws the rows that come back.
import { execFile } from "node:child_process";
import { homedir } from "node:os";

const SLOT = {"command": ["slotline", "render", "pi"]};
const REFRESH_MS = 1000 * (SLOT.refresh_interval ?? 10);
const SETTLE_MS = 100;
const TIME_LIMIT_MS = 10000;
const MOST_BYTES = 256 * 1024;
const MOST_ROWS = 30;
// Colours and links are kept. Any other escape or control character would upset the screen.
const CONTROLS =
  /(\x1b\[[\d;:]*m|\x1b\]8;[^\x00-\x1f]*(?:\x1b\\|\x07))|\x1b\[[ -?]*[@-~]|[\x00-\x09\x0b-\x1f\x7f-\x9f]/g;
const EVENTS = [
  "agent_start", "agent_end", "message_end", "model_select", "thinking_level_select",
  "session_compact", "session_tree", "session_info_changed",
];

function facts(pi, ctx, version) {
  const session = ctx.sessionManager;
  const usage = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };
  let cost = 0;
  for (const entry of session.getEntries()) {
    const used = entry.message?.usage ?? entry.usage ?? {};
    for (const key in usage) usage[key] += used[key] ?? 0;
    cost += used.cost?.total ?? 0;
  }
  return {
    version,
    session_id: session.getSessionId(),
    session_name: session.getSessionName(),
    cwd: ctx.cwd,
    model: ctx.model && { id: ctx.model.id, name: ctx.model.name, provider: ctx.model.provider },
    thinking: pi.getThinkingLevel(),
    context: ctx.getContextUsage(),
    usage,
    cost_usd: cost,
  };
}

// Runs the command, one run at a time. `show` gets its rows, which are none if it fails.
function renderer(payload, show) {
  let child, timer, again, stopped;

  function refresh() {
    if (child) again = true;
    else if (!stopped) timer ??= setTimeout(run, SETTLE_MS);
  }

  function run() {
    timer = again = undefined;
    try {
      const input = payload();
      const [program, ...words] = SLOT.command;
      const options = {
        env: { ...process.env, COLUMNS: String(input.width) },
        timeout: TIME_LIMIT_MS,
        maxBuffer: MOST_BYTES,
        killSignal: "SIGKILL",
        windowsHide: true,
      };
      child = execFile(program.replace(/^~(?=\/)/, () => homedir()), words, options, finish);
      child.stdin.on("error", () => {}).end(JSON.stringify(input) + "\n");
    } catch (error) {
      finish(error);
    }
  }

  function finish(error, output) {
    if (stopped) return;
    child = undefined;
    const rows = error ? [] : output.replace(CONTROLS, "$1").split("\n").filter(Boolean);
    quietly(() => show(rows.slice(0, MOST_ROWS)));
    if (again) refresh();
  }

  const tick = setInterval(refresh, REFRESH_MS);
  tick.unref();
  function stop() {
    stopped = true;
    clearInterval(tick);
    clearTimeout(timer);
    child?.kill();
  }
  return { refresh, stop };
}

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
  const { refresh, stop } = renderer(() => ({ ...facts(pi, ctx, VERSION), width }), show);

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
  for (const name of EVENTS) quietly(() => pi.on(name, () => refresh?.()));
  pi.on("session_start", (_event, ctx) => {
    if (!ctx.hasUI || (ctx.mode ?? "tui") !== "tui") return;
    refresh = quietly(() => attach(pi, ctx, { truncateToWidth, FooterComponent, VERSION }));
  });
}
