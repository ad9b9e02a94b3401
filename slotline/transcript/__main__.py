"""Catches up on a harness's transcript that is too far ahead for a render to read."""

import sys

from slotline import harnesses
from slotline.transcript import Transcript

if __name__ == "__main__":
    Transcript(harnesses.get(sys.argv[1]), sys.argv[2], float("inf")).agent_files()
