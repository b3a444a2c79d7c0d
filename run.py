"""Run a command in the project's own environment, setting that up first. It needs only Python and pip.

python run.py chessroute route knight a1 h8
python run.py pytest -n auto
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
BOOTSTRAP = ROOT / ".bootstrap"


def find_uv() -> str:
    """uv is installed inside the checkout, so that nothing else on the machine changes."""
    folders = os.pathsep.join(str(BOOTSTRAP / name) for name in ("bin", "Scripts"))
    if not shutil.which("uv", path=folders):
        pip = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
        quiet_as_root = os.environ | {"PIP_ROOT_USER_ACTION": "ignore"}
        subprocess.run(
            [*pip, "install", "--no-user", "--upgrade", "--target", BOOTSTRAP, "uv"],
            env=quiet_as_root,
            check=False,
        )
    return shutil.which("uv", path=folders) or sys.exit("run.py: pip could not install uv")


def main(command: list) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 (this script meets whatever Python is there)
        sys.exit("run.py: chessroute needs Python 3.11 or later")
    if not command:
        sys.exit(__doc__)
    benchmarks = any(word.startswith("benchmarks") for word in command)
    groups = ["--no-dev"] if command[0] == "chessroute" else ["--all-groups"] if benchmarks else []
    uv = [find_uv(), "run", "--quiet", "--frozen", "--project", ROOT, "--python", sys.executable]
    try:
        return subprocess.call([*uv, *groups, *command])
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
