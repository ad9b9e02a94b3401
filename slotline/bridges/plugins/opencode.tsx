/** @jsxImportSource @opentui/solid */
// slotline's bar in opencode 1 and 2, and in Kilo CLI. `slotline on` wrote this file, and
// `slotline off` deletes it. Once it has been edited, slotline does neither.
//
// It gives the session's facts to the command below, and draws the rows that come back.
import { execFile } from "node:child_process";
import { homedir } from "node:os";
import { RGBA } from "@opentui/core";
import { createEffect, createMemo, createSignal, For, onCleanup, Show } from "solid-js";

const SLOT = {"command": ["slotline", "render", "opencode"]};
// include renderer_limits.js
const ESCAPE = /\x1b\[([\d;:]*)m|\x1b\]8;[^;]*;(.*?)(?:\x1b\\|\x07)/;
const ATTRIBUTES = { 1: "bold", 2: "dim", 3: "italic", 4: "underline" };

function factsOfVersion1(api) {
  const route = api.route.current;
  const id = route.name === "session" ? route.params.sessionID : null;
  const session = id && api.state.session.get(id);
  const replies = (id ? api.state.session.messages(id) : []).filter((one) => one.role === "assistant");
  const modelOf = (reply) => reply && api.state.provider.find((one) => one.id === reply.providerID)?.models[reply.modelID];
  // It does not say which model is chosen, only which one last replied.
  const last = replies.at(-1);
  const counted = replies.findLast((one) => one.tokens?.output > 0);
  // After a summary or an undo, that reply's tokens are of a conversation that is gone.
  const isGone = counted?.summary || session?.revert;
  return {
    ...facts(api.app.version, api.state.path.directory, session, modelOf(last), last?.variant, replies),
    last_reply: isGone ? undefined : counted?.tokens,
    reply_limit: modelOf(counted)?.limit,
    compaction: api.state.config?.compaction,
    inherited: quietly(() => inheritedBy(session, [session])),
    ...quietly(() => activityOf(id, (one) => sessionOfVersion1(api.state, one))),
  };
}

function factsOfVersion2(ctx) {
  const route = ctx.ui.router.current();
  const id = route.type === "session" ? route.sessionID : null;
  const session = id && ctx.data.session.get(id);
  const messages = id ? ctx.data.session.message.list(id) : [];
  const place = session?.location ?? ctx.location ?? ctx.data.location.default();
  const chosen = ctx.ui.model.current();
  const models = ctx.data.location.model.list(place) ?? [];
  const modelOf = (provider, name) => models.find((one) => one.providerID === provider && one.id === name);
  // Its own figure is of the last reply that is neither undone nor compacted away.
  const undone = session?.revert?.messageID;
  const kept = undone ? messages.slice(0, Math.max(messages.findIndex((one) => one.id === undone), 0)) : messages;
  const last = kept.findLast((one) => (one.type === "compaction" ? one.status === "completed" : one.type === "assistant" && one.tokens));
  const counted = last?.type === "assistant" ? last : undefined;
  const replies = messages.filter((one) => one.type === "assistant");
  const configs = ctx.data.location.config?.list(place) ?? [];
  return {
    ...facts(ctx.app.version, place.directory, session, modelOf(chosen?.providerID, chosen?.modelID), chosen?.variant, replies),
    last_reply: counted?.tokens,
    reply_limit: modelOf(counted?.model?.providerID, counted?.model?.id)?.limit,
    compaction: Object.assign({}, ...configs.map((one) => one.info?.compaction)),
    // A session's `cost` leaves out its subagents', which its own figure counts.
    cost_usd: session ? (ctx.data.session.cost?.(id) ?? session.cost) : undefined,
    inherited: quietly(() => inheritedBy(session, familyOf(ctx.data.session, id))),
    ...quietly(() => activityOf(id, (one) => sessionOfVersion2(ctx.data, one))),
  };
}

function facts(version, cwd, session, model, variant, replies) {
  return {
    version,
    cwd,
    session_id: session?.id,
    session_name: session?.title,
    model: model && { id: model.id, name: model.name, provider: model.providerID, limit: model.limit, variant },
    agent: replies.at(-1)?.agent,
    usage: session?.tokens,
    cost_usd: session?.cost,
  };
}

function familyOf(sessions, id) {
  return [...new Set([id, ...(sessions.family?.(id) ?? [])])].map((one) => sessions.get(one)).filter(Boolean);
}

// By session, its lowest totals in this process. An old or a forked one comes with some.
const lowest = new Map();

function lowestOf(session) {
  const { input, output, reasoning, cache } = session.tokens ?? {};
  const now = { cost_usd: session.cost ?? 0, tokens: input + output + reasoning + cache?.read + cache?.write || 0 };
  const isOurSubagent = session.parentID && session.time?.created >= performance.timeOrigin;
  const was = lowest.get(session.id) ?? (isOurSubagent ? { cost_usd: 0, tokens: 0 } : now);
  lowest.set(session.id, { cost_usd: Math.min(was.cost_usd, now.cost_usd), tokens: Math.min(was.tokens, now.tokens) });
  return { now, least: lowest.get(session.id) };
}

// What of the totals is not new spending. `family` are the sessions whose costs are in its cost.
function inheritedBy(session, family) {
  const { now, least } = lowestOf(session);
  if (session.parentID) return now; // A subagent counts with its parent, and not again when it is looked at.
  return { tokens: least.tokens, cost_usd: family.reduce((sum, one) => sum + lowestOf(one).least.cost_usd, 0) };
}

// include activity.js

// include opencode_activity.js

// include renderer.js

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
