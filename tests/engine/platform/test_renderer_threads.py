import json
import os
import subprocess
import sys

import pytest

from engine.platform.offscreen.context import is_software
from tests.support.desktop import ROOT

SCRIPT = """
import json, os
from engine.platform.offscreen.renderer_threads import native_threads
from engine.platform.offscreen.context import current_context
before = native_threads()
current_context()
def cores(threads):
    return [sorted(os.sched_getaffinity(thread)) for thread in sorted(threads)]
print(json.dumps([cores({0} | before), cores(native_threads() - before)]))
"""


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux lists a process's threads")
def test_only_a_software_renderers_threads_are_tied_to_cores(gl):
    ours, drivers = json.loads(subprocess.check_output([sys.executable, "-c", SCRIPT], cwd=ROOT))
    allowed = sorted(os.sched_getaffinity(0))
    assert all(cores == allowed for cores in ours)
    if is_software(gl):
        assert drivers == [[allowed[n % len(allowed)]] for n in range(len(drivers))] != []
    else:
        assert all(cores == allowed for cores in drivers)
