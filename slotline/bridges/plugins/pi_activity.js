// Only events tell what is going on now. None is sent again after a resume, so nothing stays stuck.
const TURN_EVENTS = ["agent_start", "agent_end", "agent_settled", "session_before_compact", "session_compact", "session_compact_failed"];
const TRACKED = [...TURN_EVENTS, "session_start", "tool_execution_start", "tool_execution_end", "ui_prompt_start", "ui_prompt_end"];
let live = { calls: new Map() };

function track({ type, toolCallId, toolName: name, args }) {
  if (type === "session_start") live = { calls: new Map() };
  if (TURN_EVENTS.includes(type)) live = { ...live, calls: new Map(), since: Date.now() };
  if (type === "tool_execution_start") live.calls.set(toolCallId, { name, target: targetOf(name, args), started: Date.now() });
  if (type === "tool_execution_end") live.calls.delete(toolCallId);
  if (type === "ui_prompt_start") live.asked = Date.now();
  if (type === "ui_prompt_end") live.asked = undefined;
}

// A call that was refused has no duration, and only its last words tell an interrupted one.
function endingOf({ isError, durationMs, content }) {
  if (!isError) return "done";
  return durationMs === undefined || /(Command|Operation) aborted$/.test(content?.at?.(-1)?.text) ? "stopped" : "failed";
}

// What has ended is counted from the session's entries, which outlive the process.
function activityOf(entries, isIdle) {
  const from = (role) => entries.filter((one) => one.message?.role === role);
  const tools = counted(from("toolResult").map(({ message }) => ({ name: message.toolName, ending: endingOf(message) })));
  const state = live.asked ? "waiting" : isIdle ? "idle" : "working";
  return {
    activity: { state, since: live.asked ?? live.since, pid: process.pid, calls: [...live.calls.values()], tools },
    compactions: entries.filter((one) => one.type === "compaction").length,
    started: Date.parse(entries[0]?.timestamp),
    // A reply's own time is that of its request, and its entry's is that of its end.
    api_ms: from("assistant").reduce((sum, one) => sum + (Date.parse(one.timestamp) - one.message.timestamp || 0), 0),
  };
}
