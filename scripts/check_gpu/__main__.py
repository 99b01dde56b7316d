"""Tests this machine's GPU through both backends, and writes one report with nothing personal in it.

The status is 0 if there was a device and nothing failed on it.
"""

import argparse
import re
import signal
import subprocess
import sys
from pathlib import Path

from checks import Check, Result, all_checks
from machine import Backend, describe_machine, examine_backend
from privacy import Anonymiser
from processes import run
from report import Report, Section

CHECKOUT = Path(__file__).resolve().parents[2]
BACKENDS = ("level0", "opencl")


def pattern(text: str) -> re.Pattern[str]:
    try:
        return re.compile(text)
    except re.error as error:
        raise argparse.ArgumentTypeError(str(error)) from error


def seconds(text: str) -> int:
    if int(text) <= 0:
        raise ValueError
    return int(text)


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts/check-gpu", description=__doc__)
    add = parser.add_argument
    add("-R", dest="wanted", type=pattern, metavar="REGEX", help="only checks whose names match")
    add("-E", dest="unwanted", type=pattern, metavar="REGEX", help="no checks whose names match")
    add("-N", dest="lists", action="store_true", help="list the checks, and run none")
    add("--backend", type=str.lower, choices=BACKENDS, help="only this backend")
    add("--timeout", type=seconds, metavar="SECONDS", help="stop each check after this long")
    add("--report", type=Path, default="chip-report.md", metavar="FILE", help="%(default)s")
    add("--prebuilt", type=Path, metavar="FOLDER", help="use this build folder as it is")
    options = parser.parse_args()
    if options.report.exists() and not options.report.is_file():
        parser.error(f"{options.report} is not a file")
    return options


def chosen_checks(options: argparse.Namespace, build: Path) -> list[Check]:
    def matches(regex: re.Pattern[str], check: Check) -> bool:
        return any(regex.search(prefix + check.name) for prefix in ("", "system/"))

    return [
        check
        for check in all_checks(build)
        if (not options.wanted or matches(options.wanted, check))
        and not (options.unwanted and matches(options.unwanted, check))
    ]


def build_targets(build: Path, targets: list[str], report: Report) -> None:
    """Builds all that it can. A failure goes into the report."""
    report.save("**Unfinished:** it stopped while building.")
    command = ["ninja", "-C", build, "-k", "0", *targets]
    if subprocess.run(command, check=False).returncode != 0:
        again = run(command, None)  # only the steps that failed, for their messages
        result = Result("ninja", "failed", again.seconds, output=again.output)
        report.sections.append(Section("build", [], results=[result]))


def add_sections(backends: list[Backend], report: Report) -> list[tuple[Backend, Section]]:
    """Gives the backends that are worth running: a CPU is so only on a machine without a GPU."""
    has_gpu = any(backend.has_gpu for backend in backends)
    chosen = []
    for backend in backends:
        section = Section(backend.name, backend.description)
        report.sections.append(section)
        if backend.is_broken:
            section.results.append(Result("devices", "failed", 0, "hipInfo gave no answer"))
        if not backend.has_device:
            section.note = "shows no device"
        elif has_gpu and not backend.has_gpu and not backend.is_broken:
            section.note = "shows no GPU"
        else:
            section.note = "" if backend.has_gpu else "no GPU was found, so this is another device"
            chosen.append((backend, section))
        print(f"==> {backend.name}", section.note, sep=": " if section.note else "")
        print(*(f"    {line}" for line in backend.description), sep="\n")
    return chosen


def check_machine(
    options: argparse.Namespace, build: Path, checks: list[Check], report: Report
) -> bool:
    """Returns whether there was a device."""
    if not options.prebuilt:
        build_targets(build, ["chip"], report)
    report.save("**Unfinished:** it stopped while looking for devices.")
    names = [options.backend] if options.backend else BACKENDS
    chosen = add_sections([examine_backend(name, build, options.timeout) for name in names], report)
    if chosen and not options.prebuilt:
        programs = {str(path.relative_to(build)) for check in checks for path in check.programs}
        build_targets(build, ["chip", *sorted(programs)], report)
    for backend, section in chosen:
        for number, check in enumerate(checks, 1):
            report.save(f"**Unfinished:** it stopped in {check.name}, under {backend.name}.")
            print(f"[{backend.name} {number}/{len(checks)}] {check.name} ... ", end="", flush=True)
            results = check.results(backend.settings, options.timeout)
            print(f"{results[0].verdict} in {results[0].seconds:.1f} s")
            section.results += results
    return bool(chosen)


def main() -> int:
    options = parse_options()
    sys.stdout.reconfigure(line_buffering=True)
    build = (options.prebuilt or CHECKOUT / "build").resolve()
    if not options.prebuilt:
        subprocess.run(["ninja", "-C", build, "--quiet", "build.ninja"], check=True)
    checks = chosen_checks(options, build)
    if not checks:
        sys.exit("error: no check matches; -N lists them")
    if options.lists:
        print(*(check.name for check in checks), sep="\n")
        return 0

    anonymous = Anonymiser(CHECKOUT, build)
    report = Report(options.report.resolve(), anonymous, describe_machine(CHECKOUT, build))
    # Tests run in sessions of their own, so they must be ended however this is stopped.
    for stop in (signal.SIGHUP, signal.SIGTERM):
        if signal.getsignal(stop) != signal.SIG_IGN:
            signal.signal(stop, signal.default_int_handler)
    try:
        had_device = check_machine(options, build, checks, report)
    except KeyboardInterrupt:
        sys.exit(f"\nStopped. The results so far are in {report.path}")
    report.save("Finished, with a filter." if options.wanted or options.unwanted else "Finished.")
    print("", *(section.summary() for section in report.sections), sep="\n")
    print(f"Please read {report.path}, and send it to us.")
    results = [result for section in report.sections for result in section.results]
    return 0 if had_device and not any(result.is_bad for result in results) else 1


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"error: {error}")
