# Legacy policies (schema.sql) on their way to a new system. connector.json holds the same rules as single transforms.
# They are steps, because steps run in the order written.
lookups:
  status:
    mapping.file: status-codes.csv
    case.sensitive: false
    null.value: Pending

tables:
  public.policies:
    steps:
      - type: CleanseText
        rules: [normalize_space, empty_to_null]

      # The reject topic holds raw rows, so guard it as you guard the source.
      - type: ValidateRows
        required: [policy_number, last_name, effective_date, premium]
        on.error: reject
        reject.topic: legacy.rejected

      - {type: MapValues, columns: status, lookup: status}

      - type: ComputeColumns
        expressions:
          full_name: title_case(concat_ws(' ', first_name, last_name))
          policy_type: >
            case upper(split_part(policy_number, '-', 1))
              when 'AU' then 'Auto' when 'HO' then 'Home' when 'LI' then 'Life' else 'Other'
            end

      - type: ConvertDate
        columns: [effective_date, expiry_date]
        from: [M/D/YYYY, YYYY-MM-DD]
        to: YYYY-MM-DD

      - type: ComputeColumns
        expressions: premium = parse_currency(premium)

      - type: ComputeColumns
        expressions: MigrationSource = 'legacy-policies'; MigratedAt = started_at()
