sources:
  - name: accepted
    schema: ops
    description: Doubted quotes that the user vouched for.
    tables: [{name: accepted_quotes}]
