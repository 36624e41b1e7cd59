models:
  - name: market_record
    description: >-
      The record of `combined` on one curve in one era: means over the default targets at 1, 3, 6 and 12 months.
    config:
      meta: {key: [study, source, period]}
    data_tests:
      - well_formed
    columns:
      - {name: study, data_type: varchar, description: "{{ doc('study') }}"}
      - {name: source, data_type: varchar, description: "{{ doc('source') }}"}
      - {name: period, data_type: varchar, description: "The years of the origins, such as 2000-2014."}
      - {name: title, data_type: varchar, description: "The market's title, or else the curve's name."}
      - {name: n_cells, data_type: bigint, description: Pairs of a target and a horizon with 36 outcomes or more.}
      - {name: relative_rmse, data_type: double, description: "Their mean RMSE relative to no change. Below 1 is a win."}
      - {name: relative_rmse_to_forward, data_type: double, description: The same relative to the forward curve.}
      - {name: worst_relative_rmse, data_type: double, description: The highest RMSE relative to no change among them.}

unit_tests:
  - name: a_markets_record_averages_the_usual_cells_with_enough_outcomes
    model: market_record
    given:
      - input: ref('accuracy_by_period')
        format: csv
        rows: |
          source,model,period_type,target,horizon_months,n_forecasts,relative_rmse,relative_rmse_to_forward
          uk,combined,era,2y,1,36,0.5,1
          uk,combined,era,2y,12,90,1.25,2
          uk,combined,era,2y,2,90,9,9
          uk,combined,era,2y,3,35,9,9
          uk,combined,era,7y,1,90,9,9
          uk,combined,year,2y,6,90,9,9
          uk,forward,era,2y,6,90,9,9
      - input: ref('targets')
        rows: [{target: 2y, is_default: true}, {target: 7y, is_default: false}]
      - input: ref('source_conventions')
        rows: [{source: uk, title: UK gilts}]
    expect:
      rows:
        - {title: UK gilts, n_cells: 2, relative_rmse: 0.875, relative_rmse_to_forward: 1.5, worst_relative_rmse: 1.25}
