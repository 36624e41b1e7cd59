seeds:
  - name: markets
    description: One government bond market. Its publisher's curve is the source of the same name.
    config:
      column_types:
        market: varchar
        exact_since_year: integer
        is_shut_at_weekends: boolean
        coupons_per_year: integer
        has_us_extras: boolean
        kept_tenors_months: varchar
        other_sources: varchar
    columns:
      - {name: calendar, description: "A QuantLib calendar, with its market after a dot."}
      - name: exact_since_year
        description: "From this year the calendar has every holiday that can end a month. Before it, a close may be early."
      - {name: is_shut_at_weekends, description: "True if the publisher never dates a row on a weekend."}
      - {name: compounding, description: "Of its zero yields as published: continuous, semiannual or annual."}
      - {name: has_us_extras, description: "True if the Fed path, the survey and the recession probability apply."}
      - {name: kept_tenors_months, description: "Where two publishers quote different tenors, those that both have."}
      - {name: other_sources, description: "Researchers' curves of the same market."}
