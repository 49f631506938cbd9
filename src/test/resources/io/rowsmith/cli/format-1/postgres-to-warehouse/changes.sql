-- Insert customer 4
insert into customers values
  (4, 'fourth@example.com', '000-11-0004', 'L', 'Y', '07/04/2025', 310.99, '{"plan": "fleet", "seats": 25}');

-- Update customer 2 out of the filter
update customers set status = 'X' where id = 2;

-- Update customer 3 into the filter
update customers set status = 'A' where id = 3;

-- Change the key of customer 4 to 40
update customers set id = 40 where id = 4;

-- Delete customer 1
delete from customers where id = 1;
