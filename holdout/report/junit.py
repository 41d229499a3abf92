"""JUnit XML: `unmet` is a failure, `needs-human` an error, and a waived criterion is skipped."""

from xml.etree import ElementTree

from holdout.report.digest import Digest, details, place, status_of
from holdout.report.text import one_line, visible
from holdout.verdict.result import Row

_TAGS = {"unmet": "failure", "needs-human": "error", "waived": "skipped"}


def junit_report(digest: Digest) -> bytes:
    result = digest.result
    suite = ElementTree.Element("testsuite", name=one_line(result.spec.path))
    shown = {row.criterion.ref for rows in digest.groups.values() for row in rows}
    suite.extend(_case(row) for row in result.rows if row.criterion.ref in shown)
    # Sorted by status, so that a hidden case's number says nothing of which scenario it is.
    hidden = sorted(status_of(row) for row in result.rows if row.criterion.ref not in shown)
    for number, status in enumerate(hidden, 1):
        case = ElementTree.SubElement(
            suite, "testcase", classname="holdout", name=f"holdout scenario {number}"
        )
        if status in _TAGS:
            ElementTree.SubElement(case, _TAGS[status], message=status)
    if result.env_fault or (result.exit_code and not digest.counts.keys() & {"unmet", "needs-human"}):
        # A CI system would show a run with no failed case as green.
        case = ElementTree.SubElement(suite, "testcase", classname="faff-evaluate", name="the run")
        cause = "\n".join(
            filter(None, [result.env_fault, result.logs, *result.spec.defects, *digest.warnings])
        )
        ElementTree.SubElement(case, "error", message=digest.headline).text = visible(cause)

    totals = {"tests": str(len(suite)), "time": f"{result.seconds:.3f}"}
    for name, tag in (("failures", "failure"), ("errors", "error"), ("skipped", "skipped")):
        totals[name] = str(len(suite.findall(f"testcase/{tag}")))
    suite.attrib |= totals
    root = ElementTree.Element("testsuites", totals, name="faff-evaluate")
    root.append(suite)
    ElementTree.indent(root)
    return bytes(ElementTree.tostring(root, encoding="utf-8", xml_declaration=True)) + b"\n"


def _case(row: Row) -> ElementTree.Element:
    criterion, status = row.criterion, status_of(row)
    file, name = one_line(criterion.file), one_line(f"{criterion.ref} {criterion.title or criterion.text}")
    case = ElementTree.Element("testcase", classname=file, name=name, file=file, line=str(criterion.line))
    if status in _TAGS:
        lines = dict(details(row))
        message = {
            "unmet": f"expected {row.expected}, observed {row.observed}",
            "needs-human": row.reason or status,
            "waived": f"waived {lines.get('Waived')}",
        }[status]
        outcome = ElementTree.SubElement(case, _TAGS[status], message=one_line(message))
        if status != "waived":
            outcome.set("type", row.reason_code or status)
        body = [place(row), criterion.body, *(f"{label}: {text}" for label, text in lines.items())]
        outcome.text = visible("\n".join(body))
    return case
