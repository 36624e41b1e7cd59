sources:
  - name: indicator_values
    schema: raw
    description: Surveys, policy rates and users' own series as their files date them, and true days of publication.
    tables: [{name: indicators}, {name: release_dates}]
  - name: indicator_loads
    schema: ops
    description: When each file's revisions count from.
    tables: [{name: indicator_files}]

models:
  - name: stg_indicators
    description: One value of an indicator, or one revision of it, with the day from which forecasts may see it.
