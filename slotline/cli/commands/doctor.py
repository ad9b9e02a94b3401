"""Say why a bar is blank, slow or wrong."""

from argparse import ArgumentParser, Namespace

from slotline.backends.doctor.report import count_problems, examine
from slotline.backends.slots.slot import project_folder
from slotline.cli import output
from slotline.cli.arguments import add_json


def declare(parser: ArgumentParser) -> None:
    add_json(parser)
    text = "run commands from a project's files too"
    parser.add_argument("--run-project", action="store_true", help=text)


def run(args: Namespace) -> int:
    reports = examine(project_folder(None), args.run_project)
    count = count_problems(*reports)
    if args.json:
        output.as_json([report.as_json() for report in reports])
        return 1 if count else 0
    for report in reports:
        output.say(report.title)
        room = max(len(label) for label, _ in report.facts)
        for label, value in report.facts:
            output.say(f"  {label:<{room}}  {value}")
        for finding in report.findings:
            output.say(f"  {finding.level}: {finding.message}")
            if finding.remedy:
                output.say(f"    {finding.remedy}")
        output.say()
    output.say(f"{count} problem{'s' * (count > 1)} found." if count else "No problem found.")
    return 1 if count else 0
