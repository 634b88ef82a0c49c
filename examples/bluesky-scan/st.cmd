# The hardware's commands. A simulation skips the first, and learns the camera's size and plug-in from the others.
XPSCreateController("XPS", "xps.example.org", 5001, 8)
simDetectorConfig("CAM", 64, 48, 3)
NDStatsConfigure("STATS1", 20, 0, "CAM", 0)

dbLoadRecords("beamline.db", "P=BL:")
dbLoadTemplate("camera.substitutions", "P=BL:")
iocInit
