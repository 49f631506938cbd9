# Run with: rowsmith test config-examples/whole-database
config: [pipeline.yaml, source.json]
set: {secret: test-secret}
topic: rental.public.Ride
key: RideId
op: create
defaults: {RideId: 4, Rider: member1@example.com, BikeId: 1, StartedAt: "2026-03-01T12:00:00", Minutes: 40}

cases:
  - name: a ride goes to its own topic, in snake case
    category: happy path
    input: {Minutes: 25}
    expect: {topic: dw_ride, key: {ride_id: 4}, columns: {minutes: 25, _deleted: false}}

  - name: a new column stays out
    category: edge
    input: {RiderWeight: 70}
    expect: {absent: [RiderWeight, rider_weight]}

  - name: a delete sets only the flag
    category: edge
    op: delete
    input: {}
    expect: {op: update, row: {ride_id: 4, _deleted: true}}

  - {name: a new table stops the task, category: invalid, topic: rental.public.Voucher, input: {}, expect: error}
