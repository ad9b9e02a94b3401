"""The command line. Exit 0 is done, 1 refused or problems found, 2 wrong usage."""

import os
import sys

from slotline.cli import commands, output
from slotline.system import files
from slotline.system.errors import SlotlineError


def run_command(arguments: list[str]) -> int:
    output.use_utf8()
    if "_ARGCOMPLETE" in os.environ:  # A shell asks, through the script of `completions`.
        from slotline.cli.completing import answer

        answer()
    arguments = arguments or ["status"]
    args = commands.build_parser(arguments[0]).parse_args(arguments)
    args.words = arguments
    try:
        status: int = args.run(args)
        sys.stdout.flush()
    except SlotlineError as error:
        output.error(error)
        return 1
    except BrokenPipeError:  # `slotline components | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except OSError as error:
        output.error(files.as_error(error))
        return 1
    except KeyboardInterrupt:
        return 130
    return status
