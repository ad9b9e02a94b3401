// The session, in the shape of the JSON that Claude Code gives its status line.
export async function payload($) {
  const info = await $.session.info();
  // A summary is estimated locally. A full breakdown would send requests.
  const usage = await $.session.usage({ breakdown: "summary" });
  const { tokens, window, breakdown } = usage.context;
  const cwd = await $.session.cwd();
  const limits = usage.rateLimits.map(({ kind, percentUsed, resetsAt }) => [
    kind,
    { used_percentage: percentUsed, resets_at: Date.parse(resetsAt) / 1000 },
  ]);
  // The status line measures against the compaction window, and `context.percent` does not.
  const percent = Math.round((100 * tokens) / (breakdown?.rawMaxTokens ?? window));
  return {
    session_id: await $.session.id(),
    transcript_path: info.transcriptPath,
    version: (await $.session.version()).version,
    cwd,
    workspace: { current_dir: cwd, project_dir: await $.session.root() },
    model: { id: await $.session.model(), display_name: breakdown?.modelLabel },
    agent: { name: info.agentType },
    cost: {
      total_cost_usd: usage.cost?.usd,
      total_duration_ms: (await $.clock.now()) - usage.startedAt,
    },
    context_window: {
      total_input_tokens: tokens,
      context_window_size: window,
      used_percentage: tokens && Math.min(percent, 100),
      current_usage: tokens && breakdown?.apiUsage,
    },
    prompt_cache: {
      expires_at: usage.promptCache?.expiresAt / 1000,
      last_miss_cause: { causes: usage.promptCache?.lastMissCauses },
    },
    rate_limits: Object.fromEntries(limits),
  };
}
