-- An invented bicycle rental. Every table has PostgreSQL's default replica identity.
create table "Member" (
  "Email" text primary key, "FirstName" text not null, "LastName" text not null, "Phone" text,
  "PasswordHash" text not null, "City" text, "JoinedOn" date not null);
create table "Tariff" ("TariffId" int primary key, "Title" text not null, "MonthlyFee" numeric(6,2) not null);
create table "Subscription" (
  "SubscriptionId" serial primary key, "Holder" text not null references "Member",
  "TariffId" int not null references "Tariff", "StartsOn" date not null, "Settings" jsonb);
create table "Station" ("StationId" int primary key, "Label" text not null, "Docks" smallint not null);
create table "BikeModel" ("BikeModelId" int primary key, "Title" text not null, "IsElectric" boolean not null);
create table "Bike" (
  "BikeId" int primary key, "BikeModelId" int not null references "BikeModel",
  "StationId" int references "Station", "BoughtOn" text);
create table "Ride" (
  "RideId" bigserial primary key, "Rider" text not null references "Member", "BikeId" int not null references "Bike",
  "StartedAt" timestamp not null, "Minutes" int not null);
create table "Invoice" (
  "InvoiceId" int primary key, "BilledTo" text not null references "Member", "IBAN" text, "Total" numeric(8,2) not null);
create table "InvoiceLine" (
  "InvoiceId" int references "Invoice", "LineNo" int, "Amount" numeric(8,2) not null, primary key ("InvoiceId", "LineNo"));
create table "Mechanic" ("SSN" text primary key, "FullName" text not null, "StationId" int references "Station");
create table "Repair" (
  "RepairId" int primary key, "BikeId" int not null references "Bike", "DoneBy" text references "Mechanic",
  "Cost" numeric(6,2) not null);

insert into "Member"
  select 'member' || n || '@example.com', 'Given' || n, 'Family' || n, '+1 202 555 010' || n, md5(n::text), 'Springfield',
    date '2026-01-01' + n
  from generate_series(1, 6) n;
insert into "Tariff" values (1, 'Monthly', 19.90), (2, 'Student', 9.90);
insert into "Subscription" ("Holder", "TariffId", "StartsOn", "Settings")
  select 'member' || n || '@example.com', 1 + n % 2, date '2026-02-01',
    jsonb_build_object('autoRenew', n % 2 = 0, 'receiptEmail', 'receipts' || n || '@example.com')
  from generate_series(1, 6) n;
insert into "Station" values (1, 'Harbour', 12), (2, 'Library', 20);
insert into "BikeModel" values (1, 'City', false), (2, 'Cargo', true);
insert into "Bike" values (1, 1, 1, '03/15/2025'), (2, 2, 2, '11/02/2025');
insert into "Ride" ("Rider", "BikeId", "StartedAt", "Minutes")
  select 'member' || 1 + n % 3 || '@example.com', 1 + n % 2, timestamp '2026-03-01 08:00' + n * interval '1 hour', 10 * n
  from generate_series(1, 6) n;
insert into "Invoice" values (1, 'member1@example.com', 'GB82WEST12345698765432', 24.40);
insert into "InvoiceLine" values (1, 1, 19.90), (1, 2, 4.50);
insert into "Mechanic" values ('000110001', 'Given Family', 1);
insert into "Repair" values (1, 2, '000110001', 35.00);
