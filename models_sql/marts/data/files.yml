models:
  - name: files
    description: >-
      One loaded file.
    config:
      meta: {key: [file_id]}
    data_tests:
      - well_formed
      - holds:
          name: a_vintage_follows_its_files_last_row
          arguments:
            condition: >-
              first_date <= last_date and (source = 'fred_md') = (vintage_month is not null)
              and coalesce(vintage_month = last_date + interval 1 month, true)
    columns:
      - {name: file_id, data_type: integer, description: "Its number, which `curvehouse withdraw` takes."}
      - {name: file_name, data_type: varchar, description: "Its name, without folders."}
      - {name: source, data_type: varchar, description: "The name of a curve, a dataset or your own series, or fred, fred_md or real_time_gdp."}
      - {name: first_date, data_type: date, description: The first date with a value.}
      - {name: last_date, data_type: date, description: The last date with a value.}
      - {name: vintage_month, data_type: date, description: "{{ doc('vintage_month') }}"}
      - {name: loaded_at, data_type: timestamp, description: "{{ doc('loaded_at') }}"}
      - {name: is_withdrawn, data_type: boolean, description: True if it is no longer used.}
      - name: sha256
        data_type: varchar
        description: "A digest of its bytes, and of the options that your own curve or series was loaded with."
      - name: held_by_file_id
        data_type: integer
        description: >-
          A later file with the same history and more days. This file's values are that one's rows in raw, up to
          last_date. Null if it has rows of its own.
