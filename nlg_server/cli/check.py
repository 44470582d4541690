"""`nlg-server check`."""

import os
from collections import Counter
from typing import Annotated

import typer

from nlg_server.cli.options import ConfigOption, DomainOption, chosen_config
from nlg_server.cli.output import JsonOption, counted, print_json

_COLOURS = {"error": "red", "warning": "yellow", "note": "blue"}


def check(
    config: ConfigOption = None,
    domain: DomainOption = None,
    strict: Annotated[bool, typer.Option("--strict", help="Fail on warnings too.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Find slips in a config and its domain. Exits with 1 if there are errors."""
    from nlg_server.service.checks.findings import Severity
    from nlg_server.service.checks.report import check_files

    findings = check_files(chosen_config(config, domain), domain or ())
    counts = Counter(each.severity for each in findings)
    passed = not (counts[Severity.ERROR] or (strict and counts[Severity.WARNING]))
    if as_json:
        print_json({"passed": passed, "findings": findings})
    else:
        for each in findings:
            place = os.path.normpath(each.file) + (f":{each.line}" if each.line else "")
            severity = typer.style(each.severity, fg=_COLOURS[each.severity])
            typer.echo(f"{place}: {severity}: {each.message}\n    {each.remedy}")
        totals = ", ".join(counted(counts[severity], severity) for severity in Severity)
        typer.echo(f"{'Passed' if passed else 'Failed'}: {totals}.")
    raise typer.Exit(0 if passed else 1)
