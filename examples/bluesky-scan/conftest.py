import json
import os
import subprocess
from pathlib import Path

import pytest


@pytest.fixture(scope="session", autouse=True)
def ioc():
    """Simulates st.cmd on free loopback ports, and points this process's EPICS clients at it alone."""
    command = [os.environ.get("KICKER", "kicker"), "ioc", "--simulate", "--overlay", "overlay.db", "-S", "st.cmd"]
    environment = os.environ | {"EPICS_KICKER_SIMULATION_PORT": "0"}
    with subprocess.Popen(command, cwd=Path(__file__).parent, env=environment, stdout=subprocess.PIPE) as process:
        try:
            ports = next((line for line in process.stdout if line.startswith(b"{")), None)
            assert ports, "the IOC did not start"
            os.environ.update(json.loads(ports))
            yield
        finally:
            process.terminate()
