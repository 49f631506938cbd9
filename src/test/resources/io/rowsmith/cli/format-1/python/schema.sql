-- All data is invented.
create table order_lines (
  id         integer primary key,
  product    text not null,
  quantity   integer not null,
  ordered_on date not null,
  terms      text
);

insert into order_lines values
  (1, 'apple', 3, '2026-01-15', 'net 30'),
  (2, 'pear', 1, '2026-02-10', 'NET10 eom'),
  (3, 'plum', 12, '2026-03-04', null);
