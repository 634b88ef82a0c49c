# A Julabo bath, or lewis's imitation of one.
drvAsynIPPortConfigure("L0", "$(BATH=127.0.0.1:5025)")
dbLoadRecords("bath.db", "P=BATH:,PORT=L0")
iocInit
