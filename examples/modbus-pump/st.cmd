# A pump behind a PLC that speaks Modbus TCP. Add --simulate to run it with no PLC.
drvAsynIPPortConfigure("PLC", "$(PLC=127.0.0.1:5020)", 0, 0, 1)
modbusInterposeConfig("PLC", 0, 2000, 0)

#                      name         port   unit function start length type          poll ms
drvModbusAsynConfigure("COILS_IN",  "PLC", 1,   1,       0,    8,     "UINT16",     100, "")
drvModbusAsynConfigure("COILS_OUT", "PLC", 1,   5,       0,    8,     "UINT16",     1,   "")
drvModbusAsynConfigure("REALS_IN",  "PLC", 1,   3,       100,  4,     "FLOAT32_BE", 100, "")
drvModbusAsynConfigure("REALS_OUT", "PLC", 1,   16,      100,  4,     "FLOAT32_BE", 1,   "")
drvModbusAsynConfigure("SENSORS",   "PLC", 1,   4,       0,    2,     "UINT16",     100, "")

dbLoadRecords("pump.db", "P=PUMP:")
iocInit
