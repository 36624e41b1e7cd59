models:
  - name: int_traded_cells
    description: One horizon and target that one study trades.
  - name: int_trade_legs
    description: One zero-coupon bond in one dollar gross of one trade.
  - name: int_unit_marks
    description: The return on that dollar at one month end of its life.
  - name: int_scaled_positions
    description: One position by the paper's rule.
  - name: int_sized_positions
    description: One position by expected return against risk.

unit_tests:
  - name: a_study_trades_the_usual_horizons_and_its_own
    model: int_traded_cells
    given:
      - input: ref('forecasts')
        format: csv
        rows: |
          study,source,model,horizon_months,target
          own,s,random_walk,2,5y
          own,s,random_walk,6,5y
          own,s,random_walk,18,5y
          own,s,random_walk,6,3m10y
          paper,s,random_walk,3,3m10y
          paper,s,random_walk,6,3m10y
      - input: ref('stg_studies')
        rows:
          - {study: own, source: s, signal_scale: trailing, definition: '{"horizons": [18]}'}
          - {study: paper, source: s, signal_scale: fixed, definition: '{"horizons": [3, 6]}'}
      - input: ref('series_legs')
        format: csv
        rows: |
          series,maturity_months
          5y,60
          3m10y,3
          3m10y,120
    expect:
      format: csv
      rows: |
        study,horizon_months,target,follows_paper
        own,6,5y,false
        own,18,5y,false
        own,6,3m10y,false
        paper,3,3m10y,true

  # The maturities are chosen for notionals that are exact in binary.
  - name: a_butterfly_is_short_the_belly_and_neutral_at_its_exit
    model: int_trade_legs
    given:
      - input: ref('int_traded_cells')
        rows: [{source: s, follows_paper: false, target: fly, horizon_months: 1}]
      - input: ref('series_legs')
        format: csv
        rows: |
          series,kind,maturity_months,weight
          fly,curvature,2,-1
          fly,curvature,8,2
          fly,curvature,4,-1
    expect:
      format: csv
      rows: |
        trade_type,entry_months,notional
        butterfly,3,0.5
        butterfly,9,-0.25
        butterfly,5,0.25
