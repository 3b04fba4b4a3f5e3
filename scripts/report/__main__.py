"""Draws a report. `mazebench report` runs this, with every statistic already worked out."""

import json
import signal
import sys
from pathlib import Path

from folder import Folder
from model import Analysis
from page import write_report


def main() -> int:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    source, folder, program = sys.argv[1:]
    analysis = Analysis(json.loads(Path(source).read_text(encoding="utf-8")))
    try:
        write_report(analysis, Folder(Path(folder)), program)
    except OSError as error:
        print(f"mazebench: {error}", file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
