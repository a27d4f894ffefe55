"""Run the command in the arguments, and write its status, time and peak memory to descriptor 3 as JSON."""

import json
import os
import resource
import subprocess
import sys
import time

started = time.perf_counter()
status = subprocess.call(sys.argv[1:])
ms = 1000 * (time.perf_counter() - started)
peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
units_in_a_mebibyte = 2**20 if sys.platform == "darwin" else 2**10
os.write(3, json.dumps({"status": status, "ms": ms, "peakMiB": peak / units_in_a_mebibyte}).encode())
