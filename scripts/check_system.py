"""Exits with the reason if PyTorch or Qt has no build for this system. `run` asks before it installs."""

import platform
import sys
import sysconfig

OLDEST_GLIBC = {"x86_64": (2, 34), "aarch64": (2, 39)}
OLDEST_MACOS = (14,)


def problem() -> str:
    machine = platform.machine()
    if sysconfig.get_config_var("Py_GIL_DISABLED") or sys.maxsize < 2**32:
        return "this Python is free-threaded or has 32 bits, and an ordinary 64-bit one is needed"
    if platform.system() == "Darwin":
        if machine != "arm64":
            return "PyTorch has no build for Intel Macs. On Apple silicon, use an arm64 Python"
        if _version(release := platform.mac_ver()[0]) < OLDEST_MACOS:
            return f"this is macOS {release}, and {OLDEST_MACOS[0]} or newer is needed"
    elif platform.system() == "Windows":
        if sysconfig.get_platform() != "win-amd64":
            return "on Windows an x64 Python is needed"
    elif platform.system() != "Linux" or machine not in OLDEST_GLIBC:
        return f"PyTorch and Qt have no builds for {platform.system()} on {machine}"
    else:
        library, release = platform.libc_ver()
        if library != "glibc" or _version(release) < OLDEST_GLIBC[machine]:
            oldest = ".".join(map(str, OLDEST_GLIBC[machine]))
            return f"Qt needs glibc {oldest} or newer, and this Linux has {release or 'none'}"
    return ""


def _version(text: str) -> tuple[int, ...]:
    return tuple(int(number) for number in text.split(".") if number.isdigit())


if __name__ == "__main__" and (reason := problem()):
    sys.exit(f"run: Parse Workbench cannot be installed here: {reason}.")
