# Stops pyswarms from writing report.log and replacing the root logger's handlers.
version: 1
incremental: true
