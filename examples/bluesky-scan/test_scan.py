import math

import pytest
from bluesky import RunEngine
from bluesky.plans import scan
from bluesky.utils import FailedStatus
from ophyd import Component, EpicsMotor, EpicsScaler, EpicsSignal, EpicsSignalRO, SimDetector, SingleTrigger
from ophyd.signal import EpicsSignalBase

EpicsSignalBase.set_defaults(connection_timeout=30, timeout=30)


class Camera(SingleTrigger, SimDetector):
    peak = Component(EpicsSignalRO, "Stats1:MaxValue_RBV")


def connected(device):
    device.wait_for_connection(timeout=30)
    return device


@pytest.fixture(scope="module")
def motor():
    return connected(EpicsMotor("BL:m1", name="x"))


def test_the_readings_follow_the_motor(motor):
    scaler = connected(EpicsScaler("BL:scaler1", name="scaler"))
    camera = connected(Camera("BL:", name="camera", read_attrs=["peak"]))
    scaler.preset_time.set(0.1).wait()
    camera.cam.acquire_time.set(0.1).wait()

    rows = []
    RunEngine()(scan([scaler, camera], motor, -2, 2, 5), {"event": lambda name, event: rows.append(event["data"])})

    beam = [math.exp(-(x**2)) for x in (-2, -1, 0, 1, 2)]
    assert [row["x"] for row in rows] == [-2, -1, 0, 1, 2]
    assert [row["scaler_channels_chan2"] for row in rows] == [round(1000 * share) for share in beam]
    assert [row["camera_peak"] for row in rows] == [round(100 * share) for share in beam]


def test_a_limit_switch_fails_the_scan(motor):
    fault = connected(EpicsSignal("BL:m1.FAULT", name="fault", string=True))
    fault.set("High limit").wait()
    with pytest.raises(FailedStatus):
        RunEngine()(scan([], motor, 5, 6, 2))
    fault.set("None").wait()
