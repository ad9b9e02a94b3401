"""Times slotline against its targets and its peers. Run `python -m benchmarks --help`.

Linux only. Needs git, jq, bash and GNU time; the peers also need node, npm and micromamba.
"""

from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CACHE = ROOT / ".cache" / "bench"


class BenchError(Exception):
    """A measurement cannot be made, or could not be trusted."""
