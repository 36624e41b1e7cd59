sources:
  - name: catalog
    schema: ops
    description: The number of rows in each mart.
    tables: [{name: mart_sizes}]
