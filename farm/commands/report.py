"""farm-coordinator report"""

from typing import Any

from farm.report.export import export
from farm.report.writing import chapters_of, usual_place, write_page


def main(flags: dict[str, Any]) -> None:
    chapters, path = chapters_of(flags["directories"]), flags["out"] or usual_place(flags["directories"])
    write_page(chapters, path, played={})
    print(f"The report is in {path}")
    if flags["export"]:
        export(chapters, flags["export"])
        print(f"Its figures and tables are in {flags['export']}")
