# Run with: rowsmith test config-examples/python
config: connector.json

topic: shop.public.order_lines
key: id
op: create
schema: {id: int32, product: string, quantity: int32, ordered_on: date, terms: string}
defaults: {id: 1, product: apple, quantity: 3, ordered_on: 2026-01-05, terms: net 30}

cases:
  - name: several items, due in 30 days
    category: happy path
    input: {quantity: 3, terms: net 30}
    expect:
      columns: {label: 3 apples, due_on: 2026-02-04}
      types: {due_on: date}

  - name: without terms it is due at once
    category: null
    input: {terms: null}
    expect: {columns: {due_on: 2026-01-05}}

  - name: one item, counted from the end of February
    category: edge
    input: {product: pear, quantity: 1, ordered_on: 2026-02-10, terms: NET10 eom}
    expect: {columns: {label: 1 pear, due_on: 2026-03-10}}

  - name: a Saturday becomes the next Monday
    category: edge
    input: {ordered_on: 2026-01-15}
    expect: {columns: {due_on: 2026-02-16}}

  - name: unknown terms
    category: invalid
    input: {terms: on delivery}
    expect: {error: ValueError}
