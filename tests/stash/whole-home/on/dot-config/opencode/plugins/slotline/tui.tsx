/** @jsxImportSource @opentui/solid */
// slotline's bar in opencode 1 and 2. `slotline on opencode` wrote this file, and
// `slotline off opencode` deletes it. Once it has been edited, slotline does neither.
//
// It gives the session's facts to the command below, and draws the rows that come back.
import { execFile } from "node:child_process";
import { homedir } from "node:os";
import { RGBA } from "@opentui/core";
import { createEffect, createMemo, createSignal, For, onCleanup, Show } from "solid-js";

const SLOT = {"command": ["~/.local/bin/slotline", "render", "opencode"]};
const REFRESH_MS = 1000 * (SLOT.refresh_interval ?? 10);
const SETTLE_MS = 100;
const TIME_LIMIT_MS = 10000;
const MOST_BYTES = 256 * 1024;
const MOST_ROWS = 30;
// Colours and links are kept. Any other escape or control character would upset the screen.
const CONTROLS =
  /(\x1b\[[\d;:]*m|\x1b\]8;[^\x00-\x1f]*(?:\x1b\\|\x07))|\x1b\[[ -?]*[@-~]|[\x00-\x09\x0b-\x1f\x7f-\x9f]/g;
const ESCAPE = /\x1b\[([\d;:]*)m|\x1b\]8;[^;]*;(.*?)(?:\x1b\\|\x07)/;
const ATTRIBUTES = { 1: "bold", 2: "dim", 3: "italic", 4: "underline" };

function factsOfVersion1(api) {
  const route = api.route.current;
  const id = route.name === "session" ? route.params.sessionID : null;
  const replies = (id ? api.state.session.messages(id) : []).filter((one) => one.role === "assistant");
  // It does not say which model is chosen, only which one last replied.
  const last = replies.at(-1);
  const model = last && api.state.provider.find((one) => one.id === last.providerID)?.models[last.modelID];
  return facts(api.app.version, api.state.path.directory, id && api.state.session.get(id), model, replies);
}

function factsOfVersion2(ctx) {
  const route = ctx.ui.router.current();
  const id = route.type === "session" ? route.sessionID : null;
  const session = id && ctx.data.session.get(id);
  const replies = (id ? ctx.data.session.message.list(id) : []).filter((one) => one.type === "assistant");
  const place = session?.location ?? ctx.location ?? ctx.data.location.default();
  const chosen = ctx.ui.model.current();
  const models = ctx.data.location.model.list(place) ?? [];
  const model = models.find((one) => one.providerID === chosen?.providerID && one.id === chosen?.modelID);
  return facts(ctx.app.version, place.directory, session, model, replies);
}

function facts(version, cwd, session, model, replies) {
  return {
    version,
    cwd,
    session_id: session?.id,
    session_name: session?.title,
    model: model && { id: model.id, name: model.name, provider: model.providerID, limit: model.limit },
    agent: replies.at(-1)?.agent,
    last_reply: replies.findLast((one) => one.tokens?.output > 0)?.tokens,
    usage: session?.tokens,
    cost_usd: session?.cost,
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

// An error that nothing catches would replace opencode's screen.
function quietly(action) {
  try {
    return action();
  } catch {}
}

function restyled(old, parameters) {
  let style = { ...old };
  const codes = parameters.split(";").map(Number);
  while (codes.length) {
    const code = codes.shift();
    const side = (code >= 40 && code <= 49) || code >= 100 ? "bg" : "fg";
    if (code === 0) style = {};
    else if (code in ATTRIBUTES) style[ATTRIBUTES[code]] = true;
    else if (code === 22) style.bold = style.dim = false;
    else if (code === 23 || code === 24) style[ATTRIBUTES[code - 20]] = false;
    else if (code === 39 || code === 49) delete style[side];
    else if (code === 38 || code === 48)
      style[side] = codes.shift() === 5 ? RGBA.fromIndex(codes.shift()) : RGBA.fromInts(...codes.splice(0, 3));
    else if ([3, 4, 9, 10].includes(Math.floor(code / 10)) && code % 10 < 8)
      style[side] = RGBA.fromIndex((code % 10) + (code >= 90 ? 8 : 0));
  }
  return style;
}

// opencode draws no escape codes, so each run of text becomes a span with a style.
function spans(row) {
  const parts = row.split(ESCAPE), found = [];
  let style = {}, href = "";
  for (let at = 0; at < parts.length; at += 3) {
    const [text, parameters, link] = parts.slice(at, at + 3);
    if (text) found.push({ text, style, href });
    if (parameters === undefined) href = link;
    else style = quietly(() => restyled(style, parameters)) ?? style;
  }
  return found;
}

function Bar(props) {
  const [rows, setRows] = createSignal([]);
  const [width, setWidth] = createSignal(0);
  // opencode's state is reactive, so a change in whatever `facts` reads starts the next run.
  const known = createMemo(() => quietly(() => JSON.stringify(props.facts())) ?? "{}");
  const payload = () => ({ ...JSON.parse(known()), width: width() });
  const { refresh, stop } = renderer(payload, (lines) => setRows(lines.map(spans)));
  createEffect(() => known() && width() && refresh());
  onCleanup(stop);

  return (
    <box width="100%" flexShrink={0} onSizeChange={function () { setWidth(this.width); }}>
      <For each={rows()}>
        {(row) => (
          <text wrapMode="none" fg={quietly(props.colour)}>
            <For each={row}>
              {(span) => (
                <Show when={span.href} fallback={<span style={span.style}>{span.text}</span>}>
                  <a href={span.href} style={span.style}>{span.text}</a>
                </Show>
              )}
            </For>
          </text>
        )}
      </For>
    </box>
  );
}

export default {
  id: "slotline",
  // opencode 1 calls this,
  async tui(api) {
    const bar = () => <Bar facts={() => factsOfVersion1(api)} colour={() => api.theme.current.text} />;
    api.slots.register({ slots: { app_bottom: bar } });
  },
  // and opencode 2 this.
  setup(ctx) {
    const bar = () => <Bar facts={() => factsOfVersion2(ctx)} colour={() => ctx.theme.text.base} />;
    return ctx.ui.slot({ append: "app", render: bar });
  },
};

// slotline's checksum of all that is above: 3dbbc00d066cf107
