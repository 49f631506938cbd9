"""The day on which an order line must be paid, from terms such as "net 30" or "NET45 eom"."""
import re
from datetime import timedelta

terms = re.fullmatch(r"net\s*(\d+)\s*(eom)?", (record_value["terms"] or "net 0").strip().lower())
if not terms:
    raise ValueError("unknown payment terms")

start = record_value["ordered_on"]
if terms[2]:
    # "eom" counts from the end of the month.
    start = (start.replace(day=1) + timedelta(days=32)).replace(day=1) - timedelta(days=1)

retvalue = start + timedelta(days=int(terms[1]))
while retvalue.weekday() >= 5:
    retvalue += timedelta(days=1)
