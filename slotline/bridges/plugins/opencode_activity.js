// Each of these two gives one session's state in the same shape. Times are in milliseconds.
function sessionOfVersion1({ session, part }, id) {
  const messages = session.messages(id) ?? [], replies = messages.filter((one) => one.role === "assistant");
  const isBusy = (session.status(id)?.type ?? "idle") !== "idle";
  const asks = session.permission(id)?.length || session.question(id)?.length;
  const since = isBusy ? messages.findLast((one) => one.role === "user")?.time.created : replies.at(-1)?.time.completed;
  const callOf = ({ tool, state }) => ({ name: tool, state, started: state?.time?.start, ended: state?.time?.end });
  const callsOf = (reply) => part(reply.id).filter((one) => one?.type === "tool").map(callOf);
  // The call of a process that was killed stays "running" for ever.
  const current = replies.at(-1)?.time.created >= performance.timeOrigin && replies.at(-1);
  return { info: session.get(id), isBusy, asks, since, replies, current, callsOf, todos: session.todo(id) };
}

function sessionOfVersion2({ session }, id) {
  const replies = (session.message.list(id) ?? []).filter((one) => one.type === "assistant");
  const info = session.get(id), isBusy = session.status(id) === "running";
  const asks = session.permission.list(id)?.length || session.form.list(id)?.length;
  // A turn that ends with a refusal leaves `idle` at the end of the turn before it.
  const ended = Math.max(info?.time?.idle ?? 0, replies.at(-1)?.time.completed ?? 0) || undefined;
  const since = isBusy ? info?.time?.busy : ended;
  const callOf = ({ name, state, time }) => ({ name, state, started: time?.ran, ended: time?.completed });
  const callsOf = (reply) => reply.content.filter((one) => one?.type === "tool").map(callOf);
  return { info, isBusy, asks, since, replies, current: replies.at(-1), callsOf };
}

// Nothing for a call that still runs. A command that fails or is interrupted is "completed" too.
function endingOf({ status, error, metadata }, mayRun) {
  if (status === "completed") return metadata?.exit === null ? "stopped" : metadata?.exit ? "failed" : "done";
  if (status !== "error") return mayRun ? undefined : "stopped";
  return /^(aborted|The user (rejected|dismissed)|Tool execution aborted)/.test(error?.type ?? error) ? "stopped" : "failed";
}

function reduced(reply, session) {
  const begun = session.callsOf(reply).filter((one) => one.name && one.state && one.started);
  const calls = begun.map(({ state, ...call }) => {
    const { input, metadata } = state, ending = endingOf(state, session.isBusy && reply === session.current);
    if (call.name !== "task" && call.name !== "subagent") return { ...call, ending, target: targetOf(call.name, input) };
    const agent = { type: input?.subagent_type ?? input?.agent, description: input?.description };
    return { ...call, ending, agent, child: metadata?.sessionId ?? metadata?.sessionID, model: metadata?.model?.modelID };
  });
  // A reply is completed only once its tools are, so the model's time ends with the first of them.
  return { calls, ms: (reply.time.streamed ?? calls[0]?.started ?? reply.time.completed) - reply.time.created || 0 };
}

function agentOf({ agent, model, started, ended, ending }, child) {
  const { input, output, reasoning, cache } = child?.info?.tokens ?? {};
  const tokens = input + output + reasoning + cache?.read + cache?.write || undefined;
  const known = { ...agent, model: child?.info?.model?.id ?? model, tokens, started };
  // One in the background outlives its call.
  if (!ending || child?.isBusy) return known;
  return { ...known, ending, ended: Math.max(ended ?? started, child?.since ?? 0) };
}

// opencode holds only a session's latest messages, so what the earlier ones came to is kept here.
let tally = {};

function activityOf(id, sessionOf) {
  if (!id) return {};
  if (tally.id !== id) tally = { id, replies: new Map() };
  const session = sessionOf(id);
  for (const { calls } of tally.replies.values()) for (const call of calls) call.ending ??= "stopped";
  for (const reply of session.replies) quietly(() => tally.replies.set(reply.id, reduced(reply, session)));
  const replies = [...tally.replies.values()], calls = replies.flatMap((one) => one.calls);
  // An agent that is given more work has several calls, and the last one counts.
  const launches = [...new Map(calls.filter((one) => one.agent).map((one) => [one.child ?? one, one])).values()];
  const children = launches.map((one) => one.child && quietly(() => sessionOf(one.child)));
  const agents = launches.map((one, at) => agentOf(one, children[at]));
  const running = agents.filter((one) => !one.ending);
  // A subagent's question is listed under its own session, though it is this screen that asks.
  const asks = [session, ...children].some((one) => one?.isBusy && one.asks);
  tally.asked = asks ? (tally.asked ?? Date.now()) : undefined;
  const activity = {
    state: asks ? "waiting" : session.isBusy || running.length ? "working" : "idle",
    since: tally.asked ?? (session.isBusy ? session.since : (running[0]?.started ?? session.since)),
    pid: process.pid,
    calls: calls.filter((one) => !one.ending && !one.agent).map(({ name, target, started }) => ({ name, target, started })),
    tools: counted(calls.filter((one) => one.ending)),
    agents: [...running, ...agents.filter((one) => one.ending).sort((a, b) => b.ended - a.ended).slice(0, 10)],
    todos: session.todos?.map((one) => ({ title: one?.content, status: one?.status })),
    todos_changed: calls.findLast((one) => one.name === "todowrite")?.started,
  };
  return { activity, started: session.info?.time?.created, api_ms: replies.reduce((sum, one) => sum + one.ms, 0) };
}
