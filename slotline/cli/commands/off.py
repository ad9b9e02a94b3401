"""Give slots back."""

from argparse import ArgumentParser, Namespace

from slotline.backends.slots import actions
from slotline.backends.slots.plans.plan import Plan
from slotline.cli import output
from slotline.cli.arguments import add_which_slot
from slotline.cli.slot_changes import named_harnesses, perform, scope_of
from slotline.system import paths


def declare(parser: ArgumentParser) -> None:
    parser.add_argument("harnesses", nargs="*", metavar="HARNESS")
    parser.add_argument("--all", action="store_true", help="every slot that we hold")
    add_which_slot(parser)
    parser.add_argument("--host", metavar="NAME", help="take out this other host, and not slotline")


def run(args: Namespace) -> int:
    if args.host and args.all:
        args.usage_error("--host goes with a HARNESS, and without --all")
    if args.all:
        return perform(
            args, actions.select_all("off", named_harnesses(args), args.scope, args.project)
        )

    def name_the_rest(plan: Plan) -> None:
        for other in actions.still_on(plan.slot):
            output.say(f"  Still on in {paths.tilde(other.path)}: `{other.command_line('off')}`")

    selection = actions.select("off", named_harnesses(args), scope_of(args), args.project)
    return perform(args, selection._replace(host=args.host), None if args.host else name_the_rest)
