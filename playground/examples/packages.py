# An import of a package that typeshed describes loads its stubs.
# For any other, such as Flask or attrs, drop its wheel on this page.
import yaml
from dateutil import parser, relativedelta
from tabulate import tabulate


def load(text: str) -> dict[str, str]:
    return yaml.safe_load(text)


dates = load("kettle: 1 March 2024")
released = {name: parser.parse(date) for name, date in dates.items()}
warranty = relativedelta.relativedelta(years=2)

print(tabulate([(name, date + warranty) for name, date in released.items()]))

# The stubs know each function's parameters.
print(yaml.safe_dump(dates, indent="  "))
