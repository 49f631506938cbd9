# Only the tables and columns that are named here pass. To let a hidden column pass, move it to 'keep'.
# A scan proposed the hashes and drops, and a scan can miss, so read every 'keep' list.
unlisted.tables: fail
unlisted.columns: drop
naming: snake
topic: "dw_{snake_case(table())}"
deletes: soft

tables:
  public.Bike:
    keep: [BikeId, BikeModelId, StationId, BoughtOn]
    # steps:
      # - {type: ConvertDate, columns: BoughtOn, from: M/D/YYYY, to: date}
  public.BikeModel:
    keep: [BikeModelId, Title, IsElectric]
  public.Invoice:
    keep: [InvoiceId, Total]
    columns:
      - {source: BilledTo, hash: true}  # 1 of 1 values look like an email address (medium confidence)
      - {source: IBAN, hash: true}  # the name suggests an IBAN or bank account ("iban"), and 1 of 1 values fit
  public.InvoiceLine:
    keep: [InvoiceId, LineNo, Amount]
  public.Mechanic:
    keep: [StationId]
    columns:
      - {source: SSN, hash: true}  # the name suggests a national or tax number ("ssn"), and 1 of 1 values fit
      - {source: FullName, hash: true}  # the name suggests a person's name ("name"), and 1 of 1 values fit (medium confidence)
  public.Member:
    keep: [City, JoinedOn]
    columns:
      - {source: Email, hash: true}  # the name suggests an email address ("email"), and 6 of 6 values fit
      - {source: FirstName, hash: true}  # the name suggests a person's name ("first name"), and 6 of 6 values fit
      - {source: [LastName, Surname], hash: true, dest: last_name}  # the name suggests a person's name ("last name"), and 6 of 6 values fit
      - {source: Phone, hash: true}  # the name suggests a phone number ("phone"), and 6 of 6 values fit
      - {source: PasswordHash, drop: true}  # the name suggests a password or token ("password"), and 6 of 6 values fit
  public.Repair:
    keep: [RepairId, BikeId, Cost]
    columns:
      - {source: DoneBy, hash: true}  # joins to public.Mechanic.SSN, which is hashed
  public.Ride:
    keep: [RideId, BikeId, StartedAt, Minutes]
    columns:
      - {source: Rider, hash: true}  # 6 of 6 values look like an email address
  public.Station:
    keep: [StationId, Label, Docks]
  public.Subscription:
    keep: [SubscriptionId, TariffId, StartsOn, Settings]
    columns:
      - {source: Holder, hash: true}  # 6 of 6 values look like an email address
      # Settings
      #   Settings.autoRenew: boolean
      #   Settings.receiptEmail: string
      - {source: Settings.receiptEmail, hash: true}  # the name suggests an email address ("email"), and 6 of 6 values fit
      # - {source: Settings, flatten: {keys: {autoRenew: boolean, receiptEmail: string}, delimiter: _}}
  public.Tariff:
    keep: [TariffId, Title, MonthlyFee]
