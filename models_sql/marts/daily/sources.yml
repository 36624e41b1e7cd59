sources:
  - name: results
    tables:
      - name: daily_learning
      - name: daily_actions
