// Starts a status-line command as harnesses written for Node do, and prints what it printed.
const { exec, spawn } = require("node:child_process");

const { way, command, bash } = JSON.parse(process.argv[2]);
const ways = {
  exec: () => exec(command),
  spawn: () => spawn(process.env.ComSpec, ["/d", "/s", "/c", command]),
  bash: () => spawn(bash, ["-c", command]),
};
const child = ways[way]();
process.stdin.pipe(child.stdin);
child.stdin.on("error", () => {}); // A command need not read its input.
child.stdout.pipe(process.stdout);
child.stderr.pipe(process.stderr);
child.on("close", (status) => (process.exitCode = status));
