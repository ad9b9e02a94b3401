const TIME_LIMIT_MS = 10_000;
// A child's variables are laid over Claude Code's own, so its login is blanked here by name.
// `slotline serve mod` then starts the render with only those on its own list.
const NO_LOGIN = {
  ANTHROPIC_API_KEY: "",
  ANTHROPIC_AUTH_TOKEN: "",
  ANTHROPIC_CUSTOM_HEADERS: "",
  ANTHROPIC_FOUNDRY_API_KEY: "",
  AWS_BEARER_TOKEN_BEDROCK: "",
  AWS_SECRET_ACCESS_KEY: "",
  AWS_SESSION_TOKEN: "",
  CLAUDE_CODE_OAUTH_REFRESH_TOKEN: "",
  CLAUDE_CODE_OAUTH_TOKEN: "",
};
// The full path that `slotline on` writes at the start of its command, perhaps with quotes in it.
const LAUNCHER = /^(['"]?(?:~?\/|[A-Z]:).*?slotline(?:\.exe)?['"]?) render /i;

// Where slotline may be. A desktop app's PATH often lacks it, so that is tried last.
async function programs($) {
  const isWindows = (await $.session.info()).platform === "windows";
  const home = isWindows ? await $.env.get("USERPROFILE") : await $.env.get("HOME");
  // Only the person's own file: a project must not choose what is run.
  const { statusLine } = await $.settings.read({ source: "user" });
  const written = LAUNCHER.exec(statusLine?.command)?.[1].replace(/\\(')|['"]/g, "$1");
  // Windows would look for a bare name in the project's folder first.
  const usual = isWindows ? ["~/.local/bin/slotline.exe"] : ["~/.local/bin/slotline", "slotline"];
  return [written, ...usual].filter(Boolean).map((path) => path.replace(/^~/, () => home));
}

// slotline's `{ tree, refresh_s }` for a bar of that width, or null if it is missing or off.
export async function askSlotline($, session, width) {
  const env = { ...(await $.process.hookEnv()), ...NO_LOGIN, COLUMNS: String(width) };
  const options = { env, stdin: JSON.stringify(session), timeoutMs: TIME_LIMIT_MS };
  for (const program of new Set(await programs($))) {
    const done = await $.process.run([program, "serve", "mod"], options).catch(() => null);
    if (done?.exitCode === 0) return JSON.parse(done.stdout || "null");
  }
  return null;
}
