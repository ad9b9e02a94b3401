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
      const { started, ...input } = payload();
      if (started) input.duration_ms = Date.now() - started;
      // For the register of live sessions. A harness that misses two ticks has unloaded this file.
      Object.assign(input, { pid: process.pid, heartbeat_s: (2 * REFRESH_MS + TIME_LIMIT_MS) / 1000 });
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
