models:
  - name: portfolio_holding_returns
    description: >-
      One priced holding's return and risk to one horizon. Value at risk and shortfall do not add up over holdings.
    config:
      meta: {key: [portfolio, line, horizon_months], filled_by: curvehouse load FILE --portfolio NAME}
    data_tests:
      - well_formed
    columns:
      - {name: portfolio, data_type: varchar, description: "The name given to `load --portfolio`."}
      - {name: line, data_type: integer, description: "The holding's line in its file."}
      - {name: horizon_months, data_type: integer, description: "3 or 12."}
      - {name: horizon_date, data_type: date, description: "The month-end close nearest to that horizon."}
      - {name: carry_pct, data_type: double, description: "The return if each yield stays the same, in percent of market value."}
      - {name: roll_down_pct, data_type: double, description: "What an unchanged curve adds to the carry, in percent of market value."}
      - {name: no_change_return_pct, data_type: double, description: "Carry plus roll-down, in percent of market value."}
      - {name: forward_return_pct, data_type: double, description: "The return if the forwards come true, in percent of market value."}
      - {name: cash_return_pct, data_type: double, description: "The return of a bill that matures at the horizon, in percent of market value."}
      - {name: expected_return_pct, data_type: double, description: "The mean return over the paths, in percent of market value."}
      - {name: var_95_pct, data_type: double, description: "Value at risk: the loss that 1 path in 20 exceeds, in percent of market value."}
      - {name: es_95_pct, data_type: double, description: "Expected shortfall: the mean loss on those paths, in percent of market value."}
      - {name: carry, data_type: double, description: "The return if each yield stays the same, in money."}
      - {name: roll_down, data_type: double, description: "What an unchanged curve adds to the carry, in money."}
      - {name: no_change_return, data_type: double, description: "Carry plus roll-down, in money."}
      - {name: forward_return, data_type: double, description: "The return if the forwards come true, in money."}
      - {name: cash_return, data_type: double, description: "The return of a bill that matures at the horizon, in money."}
      - {name: expected_return, data_type: double, description: "The mean return over the paths, in money."}
      - {name: var_95, data_type: double, description: "Value at risk: the loss that 1 path in 20 exceeds, in money."}
      - {name: es_95, data_type: double, description: "Expected shortfall: the mean loss on those paths, in money."}
