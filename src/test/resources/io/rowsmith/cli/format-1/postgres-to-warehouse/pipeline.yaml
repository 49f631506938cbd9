# Customers on their way to the warehouse. source-chain.json holds the same rules as single transforms.
lookups:
  status:
    mapping: {A: Active, L: Lapsed}

tables:
  public.customers:
    filters:
      - {column: status, op: "!=", value: X}
    columns:
      - {source: ssn, drop: true}
      - {source: email, hash: true}
      - {source: id, cast: int64, dest: customer_id}
      - {source: metadata, flatten: {keys: "plan:string,seats:int32", delimiter: _}}
    computed:
      annual_premium: premium * 12
    steps:
      - {type: MapValues, columns: status, lookup: status}
      - {type: ToBoolean, columns: smoker, truthy: ["yes", "y"], falsy: ["no", "n"]}
      - {type: ConvertDate, columns: joined, from: MM/DD/YYYY, to: date}
