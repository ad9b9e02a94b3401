"""Print a shell's completions."""

from argparse import ArgumentParser, Namespace

import argcomplete


def declare(parser: ArgumentParser) -> None:
    parser.add_argument("shell", type=str.lower, choices=("bash", "zsh", "fish"))


def run(args: Namespace) -> int:
    print(argcomplete.shellcode(["slotline"], use_defaults=False, shell=args.shell))
    return 0
