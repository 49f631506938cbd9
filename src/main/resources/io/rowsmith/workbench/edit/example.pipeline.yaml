# An example to play with. Nothing is written until you save.
lookups:
  status:
    mapping: {A: Active, L: Lapsed} # One sample row has a status that is missing here, and fails.

tables:
  public.customers:
    filters:
      - {column: status, op: "!=", value: X} # Closed accounts stay behind.
    columns:
      - {source: id, cast: int64, dest: customer_id}
      - {source: email, hash: true}
      - {source: ssn, drop: true}
      - {source: metadata, flatten: {keys: {plan: string, seats: int32}, delimiter: _}}
    computed:
      annual_premium: premium * 12
    steps:
      - {type: MapValues, columns: status, lookup: status}
      - {type: ToBoolean, columns: smoker, truthy: ["yes", "y"], falsy: ["no", "n"]}
      - {type: ConvertDate, columns: joined, from: "%m/%d/%Y", to: date}

  public.orders:
    columns:
      - {source: total, cast: "decimal(10,2)", narrowing: exact}
