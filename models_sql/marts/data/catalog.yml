models:
  - name: catalog
    description: >-
      One mart: what it holds, its size, and what fills it.
    config:
      meta: {key: [mart]}
    columns:
      - {name: mart, data_type: varchar, description: Its name in the schema marts.}
      - {name: subject, data_type: varchar, description: "What it is about, such as forecasts, evaluation or data."}
      - {name: description, data_type: varchar, description: What one of its rows is.}
      - {name: key_columns, data_type: varchar, description: The columns that identify a row.}
      - name: filled_by
        data_type: varchar
        description: >-
          The command that fills it, with capitals for a file or name of yours. NULL for a list of faults, which is
          empty when all is well.
      - {name: n_rows, data_type: bigint, description: Its rows when the warehouse was published.}
      - {name: reading_order, data_type: integer, description: "From 1 to 10 for the marts that most users need."}
