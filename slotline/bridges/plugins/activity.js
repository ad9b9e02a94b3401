// What a tool works on: a program, a file's base name or a host. When in doubt, that is nothing,
// since the payload also reaches the person's own commands.
const PROGRAM =
  /^\s*(?:(?:cd +(?:[\w.~/-]+|"[\w.~/ -]+") *(?:&&|;)|\w+=[\w.:/-]* )\s*)*(?:[\w.~/-]*\/)?(?!cd\s)([\w.+-]{1,80})(?:[\s;&|]|$)/;
const BASE_NAME = /^(?:[A-Za-z]:)?(?:[^:?]*[\\/])?([^:?\\/]{1,80})$/;
const HOST = /^https?:\/\/([\w.-]{1,80})(?::\d+)?(?:[/?#][^@]*)?$/;

function targetOf(name, input) {
  const part = (pattern, text) => (typeof text === "string" ? pattern.exec(text)?.[1] : undefined);
  if (name === "bash" || name === "shell") return part(PROGRAM, input?.command?.slice?.(0, 2000));
  if (["read", "write", "edit"].includes(name)) return part(BASE_NAME, input?.filePath ?? input?.path);
  if (name === "webfetch") return part(HOST, input?.url);
}

// How many calls of each tool are "done", "failed" and "stopped".
function counted(calls) {
  const tools = new Map();
  for (const { name, ending } of calls) {
    if (!tools.has(name)) tools.set(name, { name, done: 0, failed: 0, stopped: 0 });
    tools.get(name)[ending] += 1;
  }
  return [...tools.values()];
}
