"""What every kind of study runs on.

    datasets -> a snapshot for each origin -> inputs -> the walk -> tasks -> the runner -> the ledger

A study says which method to run at which origins, and which of each snapshot's inputs to hand it. A method gets
nothing else. The walk works out each fit's fingerprint, source files and ``is_real_time`` from those inputs.
"""
