const REFRESH_MS = 1000 * (SLOT.refresh_interval ?? 10);
const SETTLE_MS = 100;
const TIME_LIMIT_MS = 10000;
const MOST_BYTES = 256 * 1024;
const MOST_ROWS = 30;
// Colours and links are kept. Any other escape or control character would upset the screen.
const CONTROLS =
  /(\x1b\[[\d;:]*m|\x1b\]8;[^\x00-\x1f]*(?:\x1b\\|\x07))|\x1b\[[ -?]*[@-~]|[\x00-\x09\x0b-\x1f\x7f-\x9f]/g;
