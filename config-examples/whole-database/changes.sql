-- A new column, which stays out of the warehouse.
alter table "Member" add "BirthDate" date;
-- A rename, for which pipeline.yaml is prepared.
alter table "Member" rename "LastName" to "Surname";
update "Member" set "City" = 'Shelbyville', "BirthDate" = '1990-05-17' where "Email" = 'member1@example.com';
-- A delete, which flags the row and leaves its values.
delete from "Ride" where "RideId" = 4;
