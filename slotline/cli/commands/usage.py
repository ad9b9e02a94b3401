"""Show what was spent, and the quotas last seen."""

import csv
import sys
import time
from argparse import ArgumentParser, Namespace

from slotline.cli import output
from slotline.cli.arguments import positive
from slotline.system import paths
from slotline.text import cells, figures
from slotline.usage import wording
from slotline.usage.report import GROUPINGS, Quota, Report, Share

_BAR_CELLS = 24
_GAUGE_CELLS = 10
_QUOTA_KEYS = ("harness", "profile", "window", "percent", "resets_at", "seen_at")


def declare(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--by", type=str.lower, choices=GROUPINGS, default="day", help="default: day"
    )
    parser.add_argument("--days", type=positive, default=30, metavar="N", help="default: 30")
    formats = parser.add_mutually_exclusive_group()
    formats.add_argument("--json", action="store_true", help="print JSON")
    formats.add_argument("--csv", action="store_true", help="print the table as CSV")


def run(args: Namespace) -> int:
    report = Report(args.days, time.time())
    shares = report.by(args.by)
    if args.json:
        output.as_json(
            {
                "usd": report.usd,
                "tokens": report.tokens,
                "rows": [one._asdict() for one in shares],
                "quotas": [
                    {key: getattr(one, key) for key in _QUOTA_KEYS} for one in report.quotas
                ],
                "without_cost": report.without_cost,
            }
        )
    elif args.csv:
        print(",".join(Share._fields))
        rows = (one if args.by == "day" else one._replace(key=_as_text(one.key)) for one in shares)
        csv.writer(sys.stdout, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n").writerows(rows)
    else:
        _print_spending(report, args.by, shares)
        _print_quotas(report.quotas, report.now)
    for problem in report.problems:
        output.warn(problem)
    return 0


def _as_text(name: str | None) -> str | None:
    """A leading apostrophe keeps a spreadsheet from taking it for a formula, a number or a date."""
    text = name and cells.visible(name)
    return text if not text or text[0].isalpha() or text[0] == "/" else f"'{text}"


def _print_spending(report: Report, grouping: str, shares: list[Share]) -> None:
    if shares:
        usd = report.usd if any(one.usd is not None for one in shares) else None
        tokens = report.tokens if any(one.tokens is not None for one in shares) else None
        bars = [wording.bar(size, _BAR_CELLS) for size in wording.sizes(shares, not report.usd)]
        rows = [
            *zip(wording.labels(grouping, shares), shares, bars, strict=True),
            (wording.period(report.days).capitalize(), Share("", usd, tokens), ""),
        ]
        output.table(
            (grouping.upper(), "COST", "TOKENS", ""),
            [
                (name, wording.dollars(one.usd), wording.tokens(one.tokens), bar)
                for name, one, bar in rows
            ],
            to_the_right=(1, 2),
        )
        output.say()
    elif report.since:
        output.say(f"Nothing was spent {'in ' * (report.days > 1)}{wording.period(report.days)}.")
    output.say("\n".join(wording.remarks(report)))


def _print_quotas(quotas: list[Quota], now: float) -> None:
    rows = [
        (
            wording.title_of(one.harness),
            paths.tilde(one.profile),
            one.window,
            f"{figures.gauge(one.percent, _GAUGE_CELLS)} {figures.percent(one.percent):>4}",
            wording.reset(one, now),
            wording.age(one, now),
            wording.pace(one),
        )
        for one in quotas
    ]
    if rows:
        output.say()
        output.table(("HARNESS", "PROFILE", "QUOTA", "USED", "RESETS", "SEEN", "PACE"), rows)
