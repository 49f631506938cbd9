-- A legacy table in which nearly everything is loosely typed text. All data is invented.
create table policies (
  policy_id      integer primary key,
  policy_number  text,
  first_name     text,
  last_name      text,
  status         text,
  effective_date text,
  expiry_date    text,
  premium        text
);
alter table policies replica identity full;

insert into policies values
  (1, 'AU-1001',  '  tess ', 'EXAMPLE',   'A',  '01/15/2026', '01/15/2027', '$1,250.00'),
  (2, ' HO-2002', '',        'sample',    'c ', '3/1/2025',   '',           '(50.00)'),
  (3, 'XX-3003',  'Mock',    'Test  Row', null, '2024-02-29', null,         '980.5'),
  -- Rejected: it has no last name.
  (4, 'LI-4004',  'Dummy',   '   ',       'A',  '07/04/2026', null,         '$300');
