"""Take slots, stashing what is in them."""

from argparse import ArgumentParser, Namespace

from slotline.backends.slots import actions
from slotline.backends.slots.plans.plan import Plan
from slotline.cli import output
from slotline.cli.arguments import add_which_slot
from slotline.cli.slot_changes import named_harnesses, perform, scope_of
from slotline.config.file import ConfigFile
from slotline.system.errors import SlotlineError


def declare(parser: ArgumentParser) -> None:
    parser.add_argument("harnesses", nargs="*", metavar="HARNESS")
    parser.add_argument("--all", action="store_true", help="every detected harness")
    add_which_slot(parser)
    parser.add_argument(
        "--connector", metavar="CONNECTOR", help="give this connector the slot alone"
    )


def run(args: Namespace) -> int:
    select = actions.select_all if args.all else actions.select
    selection = select("on", named_harnesses(args), scope_of(args), args.project)
    for harness in selection.by_name:
        output.say(
            f"{harness.title}: {harness.caveat}, so taken only by `slotline on {harness.id}`"
        )
    if not selection.slots:
        raise SlotlineError(
            "No harness was detected that can be taken.", "Name one of `slotline harnesses`."
        )
    for problem in ConfigFile().load().problems:
        output.warn(problem)

    def warn_if_hidden(plan: Plan) -> None:
        for finding in actions.hiding_after(plan):
            output.warn(finding)

    return perform(args, selection, warn_if_hidden)
