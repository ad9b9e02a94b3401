// Only events tell what is going on now. None is sent again after a resume, so nothing stays stuck.
function tracker() {
  const calls = new Map();
  let since, asked;
  function settle() {
    calls.clear();
    since = Date.now();
  }
  const handlers = {
    session_start() {
      calls.clear();
      since = asked = undefined;
    },
    agent_start: settle,
    agent_end: settle,
    agent_settled: settle,
    session_before_compact: settle,
    session_compact: settle,
    session_compact_failed: settle,
    tool_execution_start: ({ toolCallId, toolName: name, args }) =>
      calls.set(toolCallId, { name, target: targetOf(name, args), started: Date.now() }),
    tool_execution_end: ({ toolCallId }) => calls.delete(toolCallId),
    ui_prompt_start: () => (asked = Date.now()),
    ui_prompt_end: () => (asked = undefined),
  };

  // What has ended is counted from the session's entries, which outlive the process.
  function report(entries, isIdle) {
    const results = entries.filter((one) => one.message?.role === "toolResult" && one.message.toolName);
    const replies = entries.filter((one) => one.message?.role === "assistant");
    const activity = {
      state: asked ? "waiting" : isIdle ? "idle" : "working",
      since: asked ?? since,
      pid: process.pid,
      calls: [...calls.values()],
      tools: counted(results.map(({ message }) => ({ name: message.toolName, ending: endingOf(message) }))),
    };
    return {
      activity,
      compactions: entries.filter((one) => one.type === "compaction").length,
      started: Date.parse(entries[0]?.timestamp),
      // A reply's own time is that of its request, and its entry's is that of its end.
      api_ms: replies.reduce((sum, one) => sum + (Date.parse(one.timestamp) - one.message.timestamp || 0), 0),
    };
  }
  return { handlers, report };
}

// A call that was refused has no duration, and only its last words tell an interrupted one.
function endingOf({ isError, durationMs, content }) {
  if (!isError) return "done";
  return durationMs === undefined || /(Command|Operation) aborted$/.test(content?.at?.(-1)?.text) ? "stopped" : "failed";
}
