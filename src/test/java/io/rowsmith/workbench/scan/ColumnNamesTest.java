package io.rowsmith.workbench.scan;

import static org.assertj.core.api.Assertions.assertThat;

import io.rowsmith.type.Type;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Columns that have no sampled values, and so are judged by name and type alone. */
class ColumnNamesTest {
  private static List<PersonalData> kinds(String table, String column, Type type) {
    TableScan scan = new TableScan(table);
    scan.add(column, type, false, null);
    return scan.findings().stream().map(ColumnFinding::kind).toList();
  }

  @ParameterizedTest
  @CsvSource({
    "NAME, first_name FirstName FIRSTNAME custLName cust_nm surname fullName contactlastname",
    "NAME, cardholder_name name_on_card username emergency_contact_name prénom passenger_name",
    "EMAIL, email EMail e-mail EmailAddress1 work_email_addr billingemail xyzemail emails EMAIL",
    "PHONE, phone tel_no MobileNumber homephone fax2 customer_mobile phone_e164 msisdn cell_phone",
    "ADDRESS, address addr1 AddressLine2 ship_addr street street_name billingaddress",
    "POSTCODE, zip ZIPCode postcode billingpostalcode postal_cd plz",
    "BIRTH_DATE, dob DOB birthdate date_of_birth dateofbirth birth_dt birthday",
    "NATIONAL_ID, ssn customerSSN social_security_no NationalIDNumber tax_id vat_no drivers_licence",
    "PASSPORT, passport passport_no PassportNumber",
    "CARD, card_number cc_num creditcard credit_card_no",
    "BANK_ACCOUNT, iban payee_iban bank_acct_no",
    "IP_ADDRESS, ip ip_address IPAddress last_login_ip remote_addr ipv4 IPv6Address",
    "LOCATION, latitude lng pickup_lat geolocation",
    "SECRET, password passwd pwd_hash PasswordSalt api_key apikey reset_token email_token cvv",
    "FREE_TEXT, customer_notes patient_comment"
  })
  void aNameGivesItsKindHoweverItIsSpelled(PersonalData kind, String names) {
    for (String name : names.split(" ")) {
      assertThat(kinds("t", name, null)).as(name).containsExactly(kind);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "product_name",
        "company_name",
        "file_name",
        "hostname",
        "email_verified",
        "has_email",
        "is_mobile",
        "passenger_count",
        "order_number",
        "address_id",
        "address_type",
        "mac_address",
        "phone_type",
        "password_changed_at",
        "token_count",
        "birth_place",
        "place_of_birth",
        "hotel",
        "microphone",
        "shipping_cost",
        "company",
        "description",
        "zip_file",
        "card_type",
        "number_of_emails",
        "customer_id",
        "last_login",
        "first_order",
        "position",
        "location",
        "email_subject",
        "ip_country",
        "manager",
        "account_number",
        "customer_number",
        "",
        "_",
        "7"
      })
  void aFactAboutPersonalDataIsNotPersonalEvenAmongPeople(String name) {
    assertThat(kinds("customers", name, null)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "shop.public.patients, name, NAME",
    "CustomerDetails, name, NAME",
    "customer_types, name,",
    "products, name,",
    "products, full_name,",
    "users.public.products, name,",
    "credit_cards, number, CARD",
    "orders, number,",
    "addresses, line1, ADDRESS",
    "user_emails, address, EMAIL",
    "employees, notes, FREE_TEXT",
    "products, notes,",
    "messages, body, FREE_TEXT",
    "staff, mobile, PHONE",
    "page_views, mobile,",
    "deliveries, latitude, LOCATION",
    "cities, latitude,"
  })
  void theTablesNameDecidesWhatAGeneralWordMeans(String table, String column, PersonalData kind) {
    assertThat(kinds(table, column, null)).isEqualTo(kind == null ? List.of() : List.of(kind));
  }

  @Test
  void aNameBesideAnEmailAddressIsAPersonsName() {
    TableScan scan = new TableScan("signups");
    scan.add("name", Type.STRING, false, null);
    assertThat(scan.findings()).isEmpty();

    scan.add("email", Type.STRING, false, null);
    assertThat(scan.findings()).extracting(ColumnFinding::path).containsExactly("name", "email");
  }

  @Test
  void aTypeThatCannotHoldTheKindRulesItOut() {
    assertThat(kinds("t", "email", Type.BOOLEAN)).isEmpty();
    assertThat(kinds("t", "email", Type.INT32)).isEmpty();
    assertThat(kinds("t", "last_email", Type.TIMESTAMPTZ)).isEmpty();
    assertThat(kinds("t", "input_tokens", Type.INT64)).isEmpty();
    assertThat(kinds("t", "phone", Type.INT64)).containsExactly(PersonalData.PHONE);
    assertThat(kinds("t", "dob", Type.DATE)).containsExactly(PersonalData.BIRTH_DATE);
  }
}
