"""Describes the machine, and what each backend shows on it."""

import contextlib
import json
import platform
import re
from dataclasses import dataclass
from pathlib import Path

from processes import run

QUERY_SECONDS = 120
# Named one by one, so that nothing which tells one card from another gets in.
PROPERTIES = (
    "name",
    "isIntegrated",
    "multiProcessorCount",
    "clockRate",
    "totalGlobalMem",
    "sharedMemPerBlock",
    "maxThreadsPerBlock",
    "arch.hasDoubles",
    "cooperativeLaunch",
    "hostNativeAtomicSupported",
    "pageableMemoryAccess",
)


@dataclass(frozen=True)
class Backend:
    name: str
    has_device: bool
    has_gpu: bool
    is_broken: bool
    description: list[str]

    @property
    def settings(self) -> dict[str, str]:
        return {"CHIP_BE": self.name}


def first_line(command: list[str | Path]) -> str:
    done = run(command, QUERY_SECONDS)
    return done.output.partition("\n")[0] if done.status == 0 else "unknown"


def describe_machine(checkout: Path, build: Path) -> list[str]:
    system = "unknown"
    with contextlib.suppress(OSError):
        system = platform.freedesktop_os_release()["PRETTY_NAME"]
    processors = re.findall(r"^model name\s*: (.*)", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
    commit = ["git", "-C", checkout, "describe", "--always", "--dirty", "--exclude=*"]
    lines = [
        f"CHIP: {first_line(commit)}",
        f"Compiler: {first_line([build / 'libexec/chip/clang++', '--version']).split(' (')[0]}",
        f"System: {system}, Linux {platform.release()}, {' '.join(platform.libc_ver())}",
        f"Processor: {len(processors)} x {processors[0] if processors else 'unknown'}",
    ]
    for card in sorted(Path("/sys/class/drm").glob("renderD*/device")):
        with contextlib.suppress(OSError):
            model = ":".join((card / part).read_text().strip() for part in ("vendor", "device"))
            lines.append(f"Card: {model}, with the module {(card / 'driver').resolve().name}")
    return lines


def examine_backend(name: str, build: Path, limit: float | None) -> Backend:
    def ask(key: str, *options: str) -> list[dict]:
        command = [build / "bin/hipInfo", "--json", *options]
        done = run(command, limit or QUERY_SECONDS, {"CHIP_BE": name}, with_errors=False)
        try:
            # A driver may print too.
            return json.JSONDecoder().raw_decode(done.output, done.output.index("{"))[0][key]
        except (KeyError, ValueError):
            faults.append(" ".join(["hipInfo", *options, f"{done.verdict}: {done.reason}"]))
            return []

    faults: list[str] = []
    findings = ask("findings", "--doctor", "loaders", "files", "drivers")
    devices = ask("devices")
    lines = [f"{finding['level']}: {finding['text']}" for finding in findings]
    lines += [", ".join(f"{key} {device.get(key)}" for key in PROPERTIES) for device in devices]
    has_gpu = any(re.match(r"used as device 0: .*\(gpu\)", each["text"]) for each in findings)
    return Backend(name, bool(devices), has_gpu, bool(faults), lines + faults)
