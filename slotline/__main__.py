"""`python -m slotline`."""

import sys

from slotline import main

sys.exit(main())
