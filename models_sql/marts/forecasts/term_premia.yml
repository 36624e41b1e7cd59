models:
  - name: term_premia
    description: >-
      One yield less the average one-month rate that the model expects over its life, as estimated
      then. Models that do not identify the level give only its change.
    config:
      meta: {key: [study, source, model, seed, origin_month, maturity_months]}
    data_tests:
      - well_formed
      - holds:
          name: term_premia_is_consistent
          arguments:
            condition: >-
              lower_pct <= upper_pct and is_level_identified = (term_premium_pct is not null)
    columns:
      - {name: study, data_type: varchar, description: "{{ doc('study') }}"}
      - {name: source, data_type: varchar, description: "{{ doc('source') }}"}
      - {name: model, data_type: varchar, description: "{{ doc('model') }}"}
      - {name: seed, data_type: integer, description: "{{ doc('seed') }}"}
      - {name: origin_month, data_type: date, description: The month.}
      - {name: maturity_months, data_type: integer, description: "{{ doc('maturity_months') }}"}
      - name: term_premium_pct
        data_type: double
        description: The estimate, or posterior mean. Null unless is_level_identified.
      - {name: lower_pct, data_type: double, description: The 90% credible band's lower end.}
      - {name: upper_pct, data_type: double, description: The 90% credible band's upper end.}
      - name: is_level_identified
        data_type: boolean
        description: True for acm and m0. In the others a restriction sets the level, and not the data.
      - name: change_12m_bp
        data_type: double
        description: This estimate less the one made 12 months earlier. Null if none was made then.

unit_tests:
  - name: a_restricted_model_gives_its_change_and_no_level
    model: term_premia
    given:
      - input: ref('stg_monthly_fits')
        format: csv
        rows: |
          study,source,model,seed,origin_month,fingerprint
          a,s,m0,0,2020-01-01,1
          a,s,m0,0,2021-01-01,2
          a,s,m1,0,2020-01-01,3
          a,s,m1,0,2021-01-01,4
          a,s,m1,1,2021-01-01,4
          a,s,m1,0,2021-02-01,4
      - input: source('results', 'term_premia')
        format: csv
        rows: |
          fingerprint,maturity_months,term_premium_pct,lower_pct,upper_pct
          1,120,1,0,2
          2,120,1.5,0.5,2.5
          3,120,3,2,4
          4,120,2.75,2,4
    expect:
      format: csv
      rows: |
        model,seed,origin_month,term_premium_pct,lower_pct,upper_pct,change_12m_bp
        m0,0,2020-01-01,1,0,2,
        m0,0,2021-01-01,1.5,0.5,2.5,50
        m1,0,2020-01-01,,,,
        m1,0,2021-01-01,,,,-25
        m1,1,2021-01-01,,,,
        m1,0,2021-02-01,,,,
