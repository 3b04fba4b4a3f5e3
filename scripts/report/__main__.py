"""Draws a report. `mazebench report` runs this, with every statistic already worked out."""

import json
import sys
from pathlib import Path

from model import Analysis
from page import write_report


def main() -> int:
    source, folder, program = sys.argv[1:]
    analysis = Analysis(json.loads(Path(source).read_text(encoding="utf-8")))
    try:
        write_report(analysis, Path(folder), program)
    except OSError as error:
        print(f"mazebench: {error}", file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
