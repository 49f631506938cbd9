# Run with: rowsmith test config-examples/insurance-migration
config: [pipeline.yaml, connector.json]

topic: legacy.public.policies
key: policy_id
op: read
schema:
  policy_id: int32
  policy_number: string
  first_name: string
  last_name: string
  status: string
  effective_date: string
  expiry_date: string
  premium: string
defaults:
  policy_id: 1
  policy_number: AU-1001
  first_name: Tess
  last_name: Example
  status: A
  effective_date: 01/15/2026
  expiry_date: 01/15/2027
  premium: $1,250.00

cases:
  - name: a clean policy
    category: happy path
    input: {policy_number: AU-1001}
    expect:
      columns:
        status: Active
        full_name: Tess Example
        policy_type: Auto
        effective_date: 2026-01-15
        expiry_date: 2027-01-15
        premium: 1250.00
        MigrationSource: legacy-policies

  - name: optional columns are null
    category: null
    input: {first_name: null, status: null, expiry_date: null}
    expect:
      columns: {full_name: Example, status: Pending, expiry_date: null}

  - name: a policy without a premium is rejected
    category: null
    input: {premium: null}
    expect: {error: "column 'premium'", topic: legacy.rejected}

  - name: stray spaces and letter case
    category: edge
    input: {policy_number: " ho-2002", first_name: "  tess ", last_name: "TEST  ROW", status: "c "}
    expect:
      columns: {policy_number: ho-2002, full_name: Tess Test Row, policy_type: Home, status: Cancelled}

  - name: other spellings of dates and amounts
    category: edge
    input: {effective_date: 2024-02-29, expiry_date: 3/1/2025, premium: (50.00)}
    expect:
      columns: {effective_date: 2024-02-29, expiry_date: 2025-03-01, premium: -50.00}

  - name: an unknown line of business
    category: invalid
    input: {policy_number: XX-3003}
    expect: {columns: {policy_type: Other}}

  - name: a blank last name is rejected
    category: invalid
    input: {last_name: "   "}
    expect: {error: "column 'last_name'", topic: legacy.rejected}

  - {name: an unknown status, category: invalid, input: {status: Z}, expect: {error: not in the mapping}}
  - {name: a day that does not exist, category: invalid, input: {effective_date: 2/30/2026}, expect: {error: "column 'effective_date'"}}
  - {name: an amount in words, category: invalid, input: {premium: free}, expect: {error: "column 'premium'"}}
