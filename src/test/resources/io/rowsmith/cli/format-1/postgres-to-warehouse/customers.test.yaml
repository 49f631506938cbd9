# Run with: rowsmith test config-examples/postgres-to-warehouse
config: [pipeline.yaml, source.json, source-chain.json]
set: {secret: test-secret}

topic: insurance.public.customers
key: id
op: create
schema:
  id: int32
  email: string
  ssn: string
  status: string
  smoker: string
  joined: string
  premium: decimal(10,2)
  metadata: json
defaults:
  id: 1
  email: first@example.com
  ssn: 000-11-0001
  status: A
  smoker: "no"
  joined: 03/09/2024
  premium: 80.00
  metadata: {plan: basic, seats: 1}

cases:
  - name: an active customer gets every rule
    category: happy path
    input: {status: A, ssn: 000-11-0001}
    expect:
      key: {customer_id: 1}
      row:
        customer_id: 1
        email: b03d16fe25022a655509b272ba6a1b86492a7be9bbd68db35bf350aac338edda
        status: Active
        smoker: false
        joined: 2024-03-09
        premium: 80.00
        metadata_plan: basic
        metadata_seats: 1
        annual_premium: 960.00
      types: {customer_id: int64, smoker: boolean, joined: date, metadata_seats: int32}

  - name: nulls stay null
    category: null
    input: {email: null, ssn: null, smoker: null, joined: null, premium: null, metadata: null}
    expect:
      columns: {email: null, smoker: null, joined: null, annual_premium: null, metadata_plan: null}
      absent: [ssn]

  - name: a row without a status is not known to match
    category: null
    input: {status: null}
    expect: drop

  - name: a test account is left out
    category: invalid
    input: {status: X}
    expect: drop

  - name: a customer who becomes a test account is deleted
    category: edge
    before: {status: A}
    input: {status: X}
    expect: {op: delete, key: {customer_id: 1}, absent: [ssn]}

  - name: a test account that becomes a customer is created
    category: edge
    before: {status: X}
    input: {status: L}
    expect: {op: create, before: null, columns: {status: Lapsed}}

  - name: a tombstone gets the new key
    category: edge
    op: tombstone
    input: {id: 2147483647}
    expect: {op: tombstone, key: {customer_id: 2147483647}}

  - name: a leap day, capitals, the largest premium and a missing JSON key
    category: edge
    input: {joined: 02/29/2024, smoker: "YES", premium: 99999999.99, metadata: {plan: basic}}
    expect:
      columns: {joined: 2024-02-29, smoker: true, annual_premium: 1199999999.88, metadata_seats: null}

  - name: empty text is hashed too
    category: edge
    input: {email: "", ssn: ""}
    expect:
      columns: {email: a41bc6d81d6413576ae0994995e0ad89a416ec97389515c3604f47722122eeeb}
      absent: [ssn]

  - {name: an unknown status, category: invalid, input: {status: Z}, expect: {error: not in the mapping}}
  - {name: an unknown answer, category: invalid, input: {smoker: maybe}, expect: {error: "column 'smoker'"}}
  - {name: a day that does not exist, category: invalid, input: {joined: 02/30/2024}, expect: {error: "column 'joined'"}}
  - {name: broken JSON, category: invalid, input: {metadata: '{"plan":'}, expect: {error: not valid JSON}}
