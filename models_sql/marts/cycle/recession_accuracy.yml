models:
  - name: recession_accuracy
    description: >-
      One probit's record over one span of the origins since 1987. An alarm is a probability above one half.
    config:
      meta: {key: [study, model, period]}
    data_tests:
      - well_formed
    columns:
      - {name: study, data_type: varchar, description: "{{ doc('study') }}"}
      - {name: model, data_type: varchar, description: "{{ doc('model') }}"}
      - {name: period, data_type: varchar, description: "By origin: all, before 2022, or 2022-2024."}
      - {name: n_forecasts, data_type: bigint, description: "{{ doc('n_forecasts') }}"}
      - {name: n_recession_months, data_type: bigint, description: Outcomes that were recessions.}
      - {name: auc, data_type: double, description: Area under the ROC curve; NULL without both outcomes.}
      - {name: brier_score, data_type: double, description: Mean squared error of the probabilities.}
      - {name: base_rate_brier_score, data_type: double, description: The same for the base rate.}
      - {name: peak_probability, data_type: double, description: The highest probability given.}
      - {name: n_false_alarm_months, data_type: bigint, description: Probabilities above one half with no recession.}
      - {name: is_real_time, data_type: boolean, description: "{{ doc('is_real_time') }}"}
      - {name: first_origin_month, data_type: date, description: The first origin scored.}
      - {name: base_rate, data_type: double, description: The share of outcomes that were recessions.}
      - name: peak_recession_probability
        data_type: double
        description: The highest probability given to a month that was in recession.
      - {name: n_recessions, data_type: bigint, description: The recessions that those months belong to.}
      - {name: n_missed_recessions, data_type: bigint, description: Recessions with no alarm for any of their months.}
      - name: n_false_alarms
        data_type: bigint
        description: Episodes in which no alarm came true. Alarms up to a year apart are one episode.

unit_tests:
  # The first recession is called and the second missed. The false alarms are those of 1995-96 and of 1998.
  - name: recessions_and_false_alarms_are_counted_as_episodes
    model: recession_accuracy
    given:
      - input: ref('recession_probability')
        format: csv
        rows: |
          study,model,origin_month,target_month,probability,is_recession,is_scored
          s,m,1980-01-01,1981-01-01,0.9,false,false
          s,m,1989-07-01,1990-07-01,0.6,false,true
          s,m,1989-08-01,1990-08-01,0.75,true,true
          s,m,1989-09-01,1990-09-01,0.2,true,true
          s,m,1995-01-01,1996-01-01,0.8,false,true
          s,m,1996-01-01,1997-01-01,0.8,false,true
          s,m,1998-01-01,1999-01-01,0.8,false,true
          s,m,2000-04-01,2001-04-01,0.5,true,true
          s,m,2000-05-01,2001-05-01,0.1,true,true
          s,m,2020-01-01,2021-01-01,0.9,,true
      - input: ref('recessions')
        rows: [{recession_month: 1990-07-01}, {recession_month: 2001-03-01}]
    expect:
      format: csv
      rows: |
        period,n_recessions,n_missed_recessions,n_false_alarms,n_false_alarm_months,base_rate,peak_recession_probability
        all,2,1,2,4,0.5,0.75
        before 2022,2,1,2,4,0.5,0.75
