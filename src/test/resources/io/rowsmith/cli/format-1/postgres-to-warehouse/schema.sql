-- The source table, and the rows that the snapshot finds. All data is invented.
create table customers (
  id       int primary key,
  email    text not null,
  ssn      char(11),
  status   char(1) not null,
  smoker   varchar(5) default 'no',
  joined   text not null,
  premium  numeric(10, 2) not null,
  metadata jsonb
);

insert into customers values
  (1, 'first@example.com', '000-11-0001', 'A', 'no', '03/09/2024', 80.00, '{"plan": "basic", "seats": 1}'),
  (2, 'second@example.com', '000-11-0002', 'A', 'Yes', '12/31/2023', 125.50, '{"plan": "growth", "seats": 10}'),
  (3, 'third@example.com', '000-11-0003', 'X', null, '02/29/2024', 42.10, '{"plan": "basic"}');
